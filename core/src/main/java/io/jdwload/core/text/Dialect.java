package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;

/// The punctuation of a text file, and the charset that it is written in. Each part may be several characters long.
///
/// A quote is special only at the start of a field, and stands for itself inside one when doubled. Where both
/// delimiters could start at the same byte, as `|` and `|\n` can, it is the record that ends.
///
/// @param fieldDelimiter what ends a field, or [#NO_DELIMITER]
/// @param recordDelimiter what ends a record, or [#ANY_LINE_END]
/// @param quote what may enclose a field, or [#NO_QUOTE]
/// @param charset one that [Encoding#isReadable]
public record Dialect(String fieldDelimiter, String recordDelimiter, String quote, Escape escape, Charset charset) {
    /// Each record is one field, which something else may cut further.
    public static final String NO_DELIMITER = "";

    /// LF, CRLF and CR all end a record.
    public static final String ANY_LINE_END = "";

    public static final String NO_QUOTE = "";

    public Dialect {
        if (!isUnambiguous(fieldDelimiter, recordDelimiter, quote, escape)) {
            throw new IllegalArgumentException("The delimiters, the quote and the escape cannot be told apart");
        }
    }

    /// UTF-8 with no escape.
    public Dialect(String fieldDelimiter, String recordDelimiter, String quote) {
        this(fieldDelimiter, recordDelimiter, quote, Escape.NONE, UTF_8);
    }

    /// Records with no punctuation inside them.
    public static Dialect ofLines(String recordDelimiter, Charset charset) {
        return new Dialect(NO_DELIMITER, recordDelimiter, NO_QUOTE, Escape.NONE, charset);
    }

    /// Whether these can make a dialect: none may hide inside another, but for a field delimiter that is part of a
    /// longer record delimiter.
    public static boolean isUnambiguous(String fieldDelimiter, String recordDelimiter, String quote, Escape escape) {
        for (String recordEnd : recordEnds(recordDelimiter)) {
            if (fieldDelimiter.contains(recordEnd) || clash(quote, recordEnd) || clash(escape.character(), recordEnd)) {
                return false;
            }
        }
        return !clash(quote, fieldDelimiter)
                && !clash(escape.character(), fieldDelimiter)
                && !clash(escape.character(), quote);
    }

    public boolean hasQuote() {
        return !quote.equals(NO_QUOTE);
    }

    public boolean endsAtAnyLineEnd() {
        return recordDelimiter.equals(ANY_LINE_END);
    }

    /// The bytes that can end a record, the most usual first. None comes after one that it starts with.
    public List<byte[]> terminators() {
        return Encoding.of(charset).spellings(recordEnds(recordDelimiter));
    }

    public Dialect withCharset(Charset other) {
        return new Dialect(fieldDelimiter, recordDelimiter, quote, escape, other);
    }

    private static List<String> recordEnds(String recordDelimiter) {
        return recordDelimiter.equals(ANY_LINE_END) ? List.of("\n", "\r\n", "\r") : List.of(recordDelimiter);
    }

    private static boolean clash(String one, String other) {
        return !one.isEmpty() && !other.isEmpty() && (one.contains(other) || other.contains(one));
    }
}
