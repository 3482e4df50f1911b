package io.jdwload.core.value;

import java.util.HexFormat;

/// Undoes the escapes of a valid JSON string.
final class JsonEscapes {
    private static final int UNIT_ESCAPE_BYTES = 6;

    private JsonEscapes() {}

    /// Works in place, as no character is longer than its escape. Returns the new end, or -1 if there is a NUL or half
    /// a surrogate pair.
    static int undo(byte[] text, int start, int end) {
        int to = start;
        int from = start;
        while (from < end) {
            if (text[from] != '\\') {
                text[to++] = text[from++];
            } else if (text[from + 1] != 'u') {
                text[to++] = named(text[from + 1]);
                from += 2;
            } else {
                char unit = unitAt(text, from, end);
                char low = unitAt(text, from + UNIT_ESCAPE_BYTES, end);
                boolean pair = Character.isSurrogatePair(unit, low);
                if (unit == 0 || (Character.isSurrogate(unit) && !pair)) {
                    return -1;
                }
                to = putUtf8(pair ? Character.toCodePoint(unit, low) : unit, text, to);
                from += pair ? 2 * UNIT_ESCAPE_BYTES : UNIT_ESCAPE_BYTES;
            }
        }
        return to;
    }

    private static byte named(byte letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> letter;
        };
    }

    /// Zero if no code unit is escaped there.
    private static char unitAt(byte[] text, int at, int end) {
        if (at + UNIT_ESCAPE_BYTES > end || text[at] != '\\' || text[at + 1] != 'u') {
            return 0;
        }
        int unit = 0;
        for (int digit = at + 2; digit < at + UNIT_ESCAPE_BYTES; digit++) {
            unit = unit << 4 | HexFormat.fromHexDigit(text[digit]);
        }
        return (char) unit;
    }

    private static int putUtf8(int codePoint, byte[] text, int at) {
        if (codePoint < 0x80) {
            text[at] = (byte) codePoint;
            return at + 1;
        }
        int length = codePoint < 0x800 ? 2 : codePoint < 0x1_0000 ? 3 : 4;
        // The first byte starts with a one for each byte, and each other holds six bits.
        text[at] = (byte) (0xFF00 >> length | codePoint >> (6 * (length - 1)));
        for (int next = 1; next < length; next++) {
            text[at + next] = (byte) (0x80 | ((codePoint >> (6 * (length - 1 - next))) & 0x3F));
        }
        return at + length;
    }
}
