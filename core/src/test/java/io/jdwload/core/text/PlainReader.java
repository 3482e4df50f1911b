package io.jdwload.core.text;

import java.util.ArrayList;
import java.util.List;

/// Reads delimited text one character at a time, as the manual describes it. The tuned code must agree with it.
final class PlainReader {
    /// @param end the offset after its delimiter
    record Line(List<Field> fields, Quoting quoting, int end, boolean terminated) {}

    record Field(String value, boolean bare) {}

    private final Dialect dialect;
    private final String text;
    private int position;
    private Quoting quoting = Quoting.SOUND;

    private PlainReader(Dialect dialect, String text) {
        this.dialect = dialect;
        this.text = text;
    }

    static List<Line> read(Dialect dialect, String text) {
        PlainReader reader = new PlainReader(dialect, text);
        List<Line> lines = new ArrayList<>();
        while (!reader.atEnd()) {
            lines.add(reader.line());
        }
        return lines;
    }

    private Line line() {
        quoting = Quoting.SOUND;
        List<Field> fields = new ArrayList<>();
        do {
            fields.add(field());
        } while (recordDelimiter().isEmpty() && skip(dialect.fieldDelimiter()));
        boolean terminated = skip(recordDelimiter());
        return new Line(quoting == Quoting.SOUND ? fields : List.of(), quoting, position, terminated);
    }

    private Field field() {
        StringBuilder value = new StringBuilder();
        boolean quoted = skip(dialect.quote());
        boolean escaped = false;
        if (quoted) {
            readQuoted(value);
        }
        while (!atFieldEnd()) {
            quoting = quoted ? Quoting.TEXT_AFTER_QUOTE : quoting;
            escaped |= readData(value);
        }
        return new Field(value.toString(), !quoted && !escaped);
    }

    private void readQuoted(StringBuilder value) {
        while (!atEnd()) {
            if (skip(dialect.quote() + dialect.quote())) {
                value.append(dialect.quote());
            } else if (skip(dialect.quote())) {
                return;
            } else {
                readData(value);
            }
        }
        quoting = Quoting.UNCLOSED;
    }

    /// Takes one character, or an escape and the punctuation after it, and tells whether it was the latter.
    private boolean readData(StringBuilder value) {
        String escape = dialect.escape().character();
        if (!skip(escape)) {
            value.append(text.charAt(position++));
            return false;
        }
        String escaped =
                firstAt(List.of(recordDelimiter(), dialect.fieldDelimiter(), dialect.quote(), escape, "\r", "\n"));
        value.append(escaped.isEmpty() ? escape : escaped);
        return skip(escaped);
    }

    private boolean atFieldEnd() {
        return atEnd() || !recordDelimiter().isEmpty() || isAt(dialect.fieldDelimiter());
    }

    private String recordDelimiter() {
        return firstAt(dialect.endsAtAnyLineEnd() ? List.of("\r\n", "\r", "\n") : List.of(dialect.recordDelimiter()));
    }

    private String firstAt(List<String> tokens) {
        return tokens.stream().filter(this::isAt).findFirst().orElse("");
    }

    private boolean skip(String token) {
        boolean found = isAt(token);
        position += found ? token.length() : 0;
        return found;
    }

    private boolean isAt(String token) {
        return !token.isEmpty() && text.startsWith(token, position);
    }

    private boolean atEnd() {
        return position == text.length();
    }
}
