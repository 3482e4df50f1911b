package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/// A [Dialect] as bytes, to compare with text.
final class Punctuation {
    static final byte CR = '\r';
    static final byte LF = '\n';

    final byte[] fieldDelimiter;
    final byte[] quote;

    /// Empty when any line end will do.
    final byte[] recordDelimiter;

    Punctuation(Dialect dialect) {
        fieldDelimiter = dialect.fieldDelimiter().getBytes(UTF_8);
        recordDelimiter = dialect.recordDelimiter().getBytes(UTF_8);
        quote = dialect.quote().getBytes(UTF_8);
    }

    /// The length of the record delimiter that starts at `position`, which is before `end`; 0 if none does.
    int recordDelimiterAt(byte[] bytes, int position, int end) {
        if (recordDelimiter.length > 0) {
            return Words.isAt(bytes, position, end, recordDelimiter) ? recordDelimiter.length : 0;
        }
        return switch (bytes[position]) {
            case LF -> 1;
            case CR -> position + 1 < end && bytes[position + 1] == LF ? 2 : 1;
            default -> 0;
        };
    }

    boolean isFieldDelimiterAt(byte[] bytes, int position, int end) {
        return Words.isAt(bytes, position, end, fieldDelimiter);
    }

    boolean isQuoteAt(byte[] bytes, int position, int end) {
        return Words.isAt(bytes, position, end, quote);
    }
}
