package io.jdwload.core.text;

/// The text that PostgreSQL can store: well-formed UTF-8 without NUL.
public final class Utf8 {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8() {}

    public static boolean isValid(byte[] text, int start, int end) {
        return firstInvalid(text, start, end) == end;
    }

    /// Where the first thing that is not a character starts, or `end`.
    public static int firstInvalid(byte[] text, int start, int end) {
        int position = start;
        while (position < end) {
            int length = end - position >= Long.BYTES && isAscii(Words.at(text, position))
                    ? Long.BYTES
                    : characterLength(text, position, end);
            if (length == 0) {
                break;
            }
            position += length;
        }
        return position;
    }

    /// The bytes in the character at `position`, or 0 if there is no valid one.
    public static int characterLength(byte[] text, int position, int end) {
        if (text[position] > 0) {
            return 1;
        }
        int first = text[position] & 0xFF;
        int length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        if (first < 0xC2 || first > 0xF4 || length > end - position) {
            return 0;
        }
        // The second byte's bounds keep out overlong forms, surrogates and whatever lies beyond U+10FFFF.
        int second = text[position + 1] & 0xFF;
        int lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
        int highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
        boolean valid = second >= lowest
                && second <= highest
                && (length < 3 || isContinuation(text[position + 2]))
                && (length < 4 || isContinuation(text[position + 3]));
        return valid ? length : 0;
    }

    /// Where the first `count` characters of valid text end; `end` if it has no more than that.
    public static int skipCharacters(byte[] text, int start, int end, int count) {
        int left = count;
        for (int position = start; position < end; position++) {
            if (!isContinuation(text[position]) && left-- == 0) {
                return position;
            }
        }
        return end;
    }

    public static int countCharacters(byte[] text, int start, int end) {
        int count = 0;
        for (int position = start; position < end; position++) {
            count += isContinuation(text[position]) ? 0 : 1;
        }
        return count;
    }

    private static boolean isContinuation(byte b) {
        return (b & 0xC0) == 0x80;
    }

    /// Whether all eight bytes are from 1 to 127. Subtracting sets the high bit of a NUL.
    private static boolean isAscii(long word) {
        return (((word - LOW_BITS) | word) & HIGH_BITS) == 0;
    }
}
