package io.jdwload.core.text;

/// Tells plain ASCII from text that needs a closer look.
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
}
