package io.jdwload.core.text;

import java.util.Arrays;

/// Copies the values that cannot be read where they stand, with their doubled quotes and escapes undone. A value never
/// grows by that.
final class Unescaper {
    private static final String COPY_LETTERS = "bfnrtv";
    private static final String COPY_CONTROLS = "\b\f\n\r\t\013";

    private final Punctuation punctuation;
    private byte[] copies = Fields.NO_BYTES;
    private int length;

    Unescaper(Punctuation punctuation) {
        this.punctuation = punctuation;
    }

    /// The copies, one after another.
    byte[] bytes() {
        return copies;
    }

    int length() {
        return length;
    }

    void clear() {
        length = 0;
    }

    void release() {
        copies = Fields.NO_BYTES;
    }

    void append(byte[] text, int start, int end, boolean quoted) {
        if (copies.length - length < end - start) {
            copies = Arrays.copyOf(copies, Math.max(length + end - start, 2 * copies.length));
        }
        if (punctuation.escapeStyle == Escape.Style.INFORMIX && end - start == 2 && !quoted && text[start + 1] == ' ') {
            return;
        }
        Token quote = punctuation.quote;
        Token escape = punctuation.escape;
        int position = start;
        while (position < end) {
            if (escape.isAt(text, position, end)) {
                position = appendEscaped(text, position + escape.length, end);
            } else if (quoted && quote.isAt(text, position, end)) {
                position = appendAsItIs(text, position, quote.length) + quote.length;
            } else {
                position = appendAsItIs(text, position, nextSpecial(text, position + 1, end) - position);
            }
        }
    }

    private int nextSpecial(byte[] text, int start, int end) {
        int quote = punctuation.quote.first;
        int escape = punctuation.escape.first;
        int position = start;
        while (position < end && text[position] != quote && text[position] != escape) {
            position++;
        }
        return position;
    }

    /// Takes what follows an escape, and returns where that ends.
    private int appendEscaped(byte[] text, int position, int end) {
        int escaped = punctuation.escapedAt(text, position, end);
        if (escaped > 0) {
            return appendAsItIs(text, position, escaped);
        }
        if (punctuation.escapeStyle == Escape.Style.PUNCTUATION || position == end) {
            return appendAsItIs(text, position - punctuation.escape.length, punctuation.escape.length);
        }
        return punctuation.escapeStyle == Escape.Style.COPY ? appendCopySequence(text, position, end) : position;
    }

    private int appendCopySequence(byte[] text, int position, int end) {
        if (digitAt(text, position, end, 8) >= 0) {
            return appendNumberedByte(text, position, Math.min(end, position + 3), 8);
        }
        if (text[position] == 'x' && digitAt(text, position + 1, end, 16) >= 0) {
            return appendNumberedByte(text, position + 1, Math.min(end, position + 3), 16);
        }
        int letter = COPY_LETTERS.indexOf(text[position]);
        copies[length++] = letter < 0 ? text[position] : (byte) COPY_CONTROLS.charAt(letter);
        return position + 1;
    }

    private int appendNumberedByte(byte[] text, int position, int end, int radix) {
        int value = 0;
        for (int digit; (digit = digitAt(text, position, end, radix)) >= 0; position++) {
            value = value * radix + digit;
        }
        copies[length++] = (byte) value;
        return position;
    }

    private int appendAsItIs(byte[] text, int position, int count) {
        System.arraycopy(text, position, copies, length, count);
        length += count;
        return position + count;
    }

    private static int digitAt(byte[] text, int position, int end, int radix) {
        return position < end && text[position] > 0 ? Character.digit(text[position], radix) : -1;
    }
}
