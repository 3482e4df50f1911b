package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/// Rewrites a number that has a decimal comma or groups of thousands as PostgreSQL spells it. Groups must be of three
/// digits, so that a number in the other convention is refused and not misread.
final class NumberRespeller {
    /// Where the result starts in [#bytes]. The parsers are quicker with a word's room before a number.
    static final int START = Long.BYTES;

    private static final int GROUP_DIGITS = 3;

    private final boolean decimalComma;
    private final byte[][] separators;
    private final Cursor text = new Cursor();
    private byte[] bytes = {};
    private int end;

    NumberRespeller(Spelling spelling) {
        decimalComma = spelling.decimalComma();
        // These look alike, and which one a program writes depends on its version.
        List<String> spellings = switch (spelling.thousandsSeparator()) {
            case "" -> List.of();
            case " " -> List.of(" ", "\u00A0", "\u202F");
            case "'" -> List.of("'", "\u2019");
            default -> List.of(spelling.thousandsSeparator());
        };
        separators =
                spellings.stream().map(separator -> separator.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    byte[] bytes() {
        return bytes;
    }

    int end() {
        return end;
    }

    /// Tells whether the separators were in their places. The rest is for the type's parser to judge.
    boolean respell(byte[] source, int sourceStart, int sourceEnd) {
        if (bytes.length < START + sourceEnd - sourceStart) {
            bytes = new byte[2 * (START + sourceEnd - sourceStart)];
        }
        end = START;
        text.over(source, sourceStart, sourceEnd).trim();
        if (text.peek() == '-' || text.peek() == '+') {
            bytes[end++] = (byte) text.next();
        }
        return copyWholePart() && copyRest();
    }

    private boolean copyWholePart() {
        boolean leadingZero = text.peek() == '0';
        int digits = copyDigits();
        boolean mayGroup = digits > 0 && digits <= GROUP_DIGITS && !leadingZero;
        while (skipSeparator()) {
            if (!mayGroup || copyDigits() != GROUP_DIGITS) {
                return false;
            }
        }
        return true;
    }

    private boolean copyRest() {
        while (!text.atEnd()) {
            int next = text.next();
            if (decimalComma && next == '.') {
                return false;
            }
            bytes[end++] = (byte) (decimalComma && next == ',' ? '.' : next);
        }
        return true;
    }

    private int copyDigits() {
        int first = end;
        while (Cursor.isDigit(text.peek())) {
            bytes[end++] = (byte) text.next();
        }
        return end - first;
    }

    private boolean skipSeparator() {
        for (byte[] separator : separators) {
            int after = text.position() + separator.length;
            if (after <= text.end()
                    && Arrays.equals(separator, 0, separator.length, text.bytes(), text.position(), after)) {
                text.advance(separator.length);
                return true;
            }
        }
        return false;
    }
}
