package io.jdwload.core.text;

import java.util.List;

/// The punctuation of a delimited UTF-8 file. Each part may be several characters long.
///
/// A quote is special only at the start of a field, and stands for itself inside one when doubled. Where both
/// delimiters could start at the same byte, as `|` and `|\n` can, it is the record that ends.
///
/// @param recordDelimiter what ends a record, or [#ANY_LINE_END]
/// @param quote what may enclose a field, or [#NO_QUOTE]
public record Dialect(String fieldDelimiter, String recordDelimiter, String quote) {
    /// LF, CRLF and CR all end a record.
    public static final String ANY_LINE_END = "";

    public static final String NO_QUOTE = "";

    public Dialect {
        if (!isUnambiguous(fieldDelimiter, recordDelimiter, quote)) {
            throw new IllegalArgumentException("The delimiters and the quote cannot be told apart");
        }
    }

    /// Whether the three can make a dialect: none may hide inside another, but for a field delimiter that is part of
    /// a longer record delimiter.
    public static boolean isUnambiguous(String fieldDelimiter, String recordDelimiter, String quote) {
        List<String> recordEnds = recordDelimiter.isEmpty() ? List.of("\r", "\n") : List.of(recordDelimiter);
        for (String recordEnd : recordEnds) {
            if (fieldDelimiter.contains(recordEnd) || clashes(quote, recordEnd)) {
                return false;
            }
        }
        return !fieldDelimiter.isEmpty() && !clashes(quote, fieldDelimiter);
    }

    public boolean hasQuote() {
        return !quote.equals(NO_QUOTE);
    }

    public boolean endsAtAnyLineEnd() {
        return recordDelimiter.equals(ANY_LINE_END);
    }

    private static boolean clashes(String quote, String delimiter) {
        return !quote.isEmpty() && (quote.contains(delimiter) || delimiter.contains(quote));
    }
}
