package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.RecordFormat.EmptyRows;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Encoding;
import io.jdwload.core.text.Escape;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How text is cut into records and fields, as far as the user said. What is null is recognised from each file.
///
/// @param charset from [Charsets#named]
/// @param quote empty for none
/// @param widths those of the fields of a fixed-width file; empty for a delimited one
public record Syntax(
        Charset charset,
        @Nullable String fieldDelimiter,
        @Nullable String recordDelimiter,
        @Nullable String quote,
        Escape escape,
        List<Integer> widths,
        @Nullable EmptyRows emptyRows) {

    static final String USUAL_QUOTE = "\"";

    private static final List<String> USUAL_DELIMITERS = List.of("|", ",", "\t", ";");
    private static final List<String> CSV_DELIMITERS = List.of(",", ";");

    public Syntax {
        if ("".equals(recordDelimiter)) {
            throw Failure.wrongCall("-r cannot be empty. Leave it out to end records at LF, CRLF and CR.");
        }
        for (String token : Arrays.asList(fieldDelimiter, recordDelimiter, quote, escape.character())) {
            if (token != null && !Encoding.of(charset).canPunctuate(token)) {
                throw Failure.wrongCall(
                        "%s cannot be a delimiter, quote or escape in %s, where each of its characters must be one byte. Check -e."
                                .formatted(Notation.show(token), charset));
            }
        }
        // dwloader reads an empty -t as its default.
        fieldDelimiter = "".equals(fieldDelimiter) ? "|" : fieldDelimiter;
    }

    boolean isFixedWidth() {
        return !widths.isEmpty();
    }

    /// The dialects that a file may have.
    ///
    /// @param found the file's charset, once its byte order mark has been seen
    /// @param declared the field delimiter that the file names, if it does
    List<Dialect> candidates(Charset found, @Nullable String declared) {
        String recordEnd = requireNonNullElse(recordDelimiter, Dialect.ANY_LINE_END);
        if (isFixedWidth()) {
            return List.of(Dialect.ofLines(recordEnd, found));
        }
        boolean csv = fieldDelimiter == null || CSV_DELIMITERS.contains(fieldDelimiter);
        String enclosing = requireNonNullElse(quote, csv ? USUAL_QUOTE : Dialect.NO_QUOTE);
        // A quote that escapes itself is a doubled one.
        Escape escaping = escape.character().equals(enclosing) ? Escape.NONE : escape;
        String known = fieldDelimiter != null ? fieldDelimiter : declared;
        List<Dialect> dialects = (known == null ? USUAL_DELIMITERS : List.of(known))
                .stream()
                        .filter(delimiter -> Dialect.isUnambiguous(delimiter, recordEnd, enclosing, escaping))
                        .map(delimiter -> new Dialect(delimiter, recordEnd, enclosing, escaping, found))
                        .toList();
        if (dialects.isEmpty()) {
            throw Failure.wrongCall("-t, -r, -s and --escape cannot be told apart. None may contain another.");
        }
        return dialects;
    }
}
