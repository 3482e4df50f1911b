package io.jdwload.core.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A [Dialect] as bytes, to compare with text.
final class Punctuation {
    final Encoding encoding;
    final Token fieldDelimiter;
    final Token quote;
    final Token escape;
    final Escape.Style escapeStyle;

    /// In COPY's text format, the field `\N` and the record `\.` are no escapes.
    final Token copyNull;

    final Token copyEnd;

    private final Token[] terminators;

    /// What an escape turns into data, in the order in which the scanner would take it for punctuation.
    private final Token[] escapable;

    Punctuation(Dialect dialect) {
        encoding = Encoding.of(dialect.charset());
        fieldDelimiter = new Token(dialect.fieldDelimiter().getBytes(dialect.charset()));
        quote = new Token(dialect.quote().getBytes(dialect.charset()));
        escape = new Token(dialect.escape().character().getBytes(dialect.charset()));
        escapeStyle = dialect.escape().style();
        copyNull = new Token((escapeStyle == Escape.Style.COPY ? "\\N" : "").getBytes(dialect.charset()));
        copyEnd = new Token((escapeStyle == Escape.Style.COPY ? "\\." : "").getBytes(dialect.charset()));
        terminators = dialect.terminators().stream().map(Token::new).toArray(Token[]::new);
        List<Token> tokens = new ArrayList<>(List.of(terminators));
        tokens.addAll(List.of(fieldDelimiter, quote, escape));
        encoding.spellings(List.of("\r", "\n")).forEach(lineEnd -> tokens.add(new Token(lineEnd)));
        escapable = tokens.toArray(Token[]::new);
    }

    /// The bytes with which a token starts, each once.
    int[] firstBytes() {
        return Stream.concat(Stream.of(fieldDelimiter, quote, escape), Stream.of(terminators))
                .filter(token -> token.length > 0)
                .mapToInt(token -> token.first)
                .distinct()
                .toArray();
    }

    /// The byte that is a field delimiter whatever follows it, or [Token#NO_BYTE].
    int certainDelimiter() {
        boolean certain = fieldDelimiter.length == 1
                && Stream.of(terminators).noneMatch(terminator -> terminator.first == fieldDelimiter.first);
        return certain ? fieldDelimiter.first : Token.NO_BYTE;
    }

    /// The length of the record delimiter that starts at `position`; 0 if none does.
    int terminatorAt(byte[] bytes, int position, int end) {
        return lengthOfFirstAt(terminators, bytes, position, end);
    }

    /// How many bytes an escape that ends at `position` keeps from being punctuation.
    int escapedAt(byte[] bytes, int position, int end) {
        return lengthOfFirstAt(escapable, bytes, position, end);
    }

    private static int lengthOfFirstAt(Token[] tokens, byte[] bytes, int position, int end) {
        for (Token token : tokens) {
            if (token.isAt(bytes, position, end)) {
                return token.length;
            }
        }
        return 0;
    }
}
