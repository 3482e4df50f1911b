package io.jdwload.core.text;

/// Tells plain ASCII from text that needs a closer look, and blanks from what they surround.
public final class Ascii {
    private static final long ONES = Words.repeat((byte) 1);
    private static final long HIGH_BITS = Words.repeat((byte) 0x80);

    private Ascii() {}

    /// Whether every byte is between 1 and 127.
    public static boolean isPlain(byte[] bytes, int start, int end) {
        // Taking one from a NUL sets its high bit, and nothing else borrows.
        long seen = 0;
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            long word = Words.at(bytes, position);
            seen |= word | (word - ONES);
        }
        for (; position < end; position++) {
            seen |= bytes[position] - 1;
        }
        return (seen & HIGH_BITS) == 0;
    }

    /// C's `isspace`.
    public static boolean isBlank(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    /// Where the blanks at the start of a range end.
    public static int startOfNonBlank(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && isBlank(bytes[position])) {
            position++;
        }
        return position;
    }

    /// Where the blanks at the end of a range start.
    public static int endOfNonBlank(byte[] bytes, int start, int end) {
        int position = end;
        while (position > start && isBlank(bytes[position - 1])) {
            position--;
        }
        return position;
    }
}
