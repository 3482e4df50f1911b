package io.jdwload.core.text;

/// A delimiter, quote or escape as bytes. An empty one is found nowhere.
final class Token {
    /// Equal to no byte.
    static final int NO_BYTE = Integer.MIN_VALUE;

    final byte[] bytes;
    final int length;
    final int first;

    Token(byte[] bytes) {
        this.bytes = bytes;
        length = bytes.length;
        first = length == 0 ? NO_BYTE : bytes[0];
    }

    /// Whether all of it stands at `position`, before `end`.
    boolean isAt(byte[] text, int position, int end) {
        return position < end && text[position] == first && (length == 1 || restIsAt(text, position, end));
    }

    /// Whether it is all of a range.
    boolean fills(byte[] text, int start, int end) {
        return end - start == length && isAt(text, start, end);
    }

    /// False only if it is certainly absent.
    boolean mayBeIn(byte[] text, int start, int end) {
        return length > 0 && Words.count(text, start, end, bytes[0]) > 0;
    }

    private boolean restIsAt(byte[] text, int position, int end) {
        if (length > end - position) {
            return false;
        }
        for (int i = 1; i < length; i++) {
            if (text[position + i] != bytes[i]) {
                return false;
            }
        }
        return true;
    }
}
