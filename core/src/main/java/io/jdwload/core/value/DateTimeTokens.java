package io.jdwload.core.value;

import io.jdwload.core.text.Ascii;
import org.jspecify.annotations.Nullable;

/// Cuts a date or time into lower-case tokens, by their look alone.
final class DateTimeTokens {
    enum Shape {
        /// Digits with at most one point: `8`, `20240403`, `2024.094`.
        NUMBER,
        /// Digits and colons: `04:05:06.7`.
        CLOCK,
        /// Parts joined by punctuation: `2024-04-03`, `3-apr-2024`, `040506-08`, `europe/paris`.
        JOINED,
        /// A sign and digits: `+05:30`.
        OFFSET,
        /// Letters, perhaps after a sign: `april`, `-infinity`.
        WORD
    }

    private static final int MOST_TOKENS = 25;
    private static final int MOST_BYTES = 256;

    private final Lookup<DateTimeWord> words;
    private final byte[] lowerCase = new byte[MOST_BYTES];
    private final Shape[] shapes = new Shape[MOST_TOKENS];
    private final int[] starts = new int[MOST_TOKENS];
    private final int[] ends = new int[MOST_TOKENS];
    private final Cursor text = new Cursor();
    private int count;

    DateTimeTokens(Lookup<DateTimeWord> words) {
        this.words = words;
    }

    static boolean isLetter(int c) {
        return c >= 'a' && c <= 'z';
    }

    /// Tells whether the text could be cut.
    boolean split(byte[] source, int start, int end) {
        int length = text.over(source, start, end).trim().remaining();
        if (length > MOST_BYTES) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            lowerCase[i] = (byte) Cursor.toLowerCase(text.next());
        }
        text.over(lowerCase, 0, length);
        for (count = 0; !text.atEnd(); ) {
            if (isSeparator(text.peek())) {
                text.advance(1);
            } else if (count == MOST_TOKENS || !addToken()) {
                return false;
            }
        }
        return true;
    }

    int count() {
        return count;
    }

    Shape shape(int index) {
        return shapes[index];
    }

    /// A cursor over one token, valid until the next call.
    Cursor open(int index) {
        return text.over(lowerCase, starts[index], ends[index]);
    }

    private static boolean isSeparator(int c) {
        return Ascii.isBlank(c)
                || (c > ' ' && c <= '~' && !isLetter(c) && !Cursor.isDigit(c) && c != '+' && c != '-' && c != '.');
    }

    private boolean addToken() {
        starts[count] = text.position();
        int first = text.peek();
        Shape shape;
        if (Cursor.isDigit(first)) {
            shape = skipFromDigit();
        } else if (isLetter(first)) {
            shape = skipFromLetter();
        } else if (text.skip('.')) {
            text.skipDigits();
            shape = Shape.NUMBER;
        } else {
            shape = first == '+' || first == '-' ? skipFromSign() : null;
        }
        if (shape == null) {
            return false;
        }
        shapes[count] = shape;
        ends[count++] = text.position();
        return true;
    }

    private Shape skipFromDigit() {
        text.skipDigits();
        if (text.peek() == ':') {
            skipDigitsAnd(false, ":.");
            return Shape.CLOCK;
        }
        String delimiter = text.skip('-') ? "-" : text.skip('/') ? "/" : text.skip('.') ? "." : "";
        if (delimiter.isEmpty()) {
            return Shape.NUMBER;
        }
        boolean numeric = text.skipDigits() > 0;
        if (numeric && text.peek() != delimiter.charAt(0)) {
            return delimiter.equals(".") ? Shape.NUMBER : Shape.JOINED;
        }
        skipDigitsAnd(!numeric, delimiter);
        return Shape.JOINED;
    }

    private Shape skipFromLetter() {
        skipLetters();
        int next = text.peek();
        // `utc+3` and `est5edt` are zones, but `t0405` and `j2451187` are a label and a number.
        boolean joined = next == '-'
                || next == '/'
                || next == '.'
                || ((next == '+' || Cursor.isDigit(next))
                        && words.get(lowerCase, starts[count], text.position()) == null);
        if (!joined) {
            return Shape.WORD;
        }
        skipDigitsAnd(true, "+-/_.:");
        return Shape.JOINED;
    }

    private @Nullable Shape skipFromSign() {
        byte sign = (byte) text.next();
        // Blanks may follow the sign; moving it past them keeps the token in one piece.
        text.skipBlanks();
        starts[count] = text.position() - 1;
        lowerCase[starts[count]] = sign;
        if (Cursor.isDigit(text.peek())) {
            skipDigitsAnd(false, ":.-");
            return Shape.OFFSET;
        }
        if (!isLetter(text.peek())) {
            return null;
        }
        skipLetters();
        return Shape.WORD;
    }

    private void skipLetters() {
        while (isLetter(text.peek())) {
            text.advance(1);
        }
    }

    private void skipDigitsAnd(boolean letters, String punctuation) {
        for (int c = text.peek();
                Cursor.isDigit(c) || (letters && isLetter(c)) || punctuation.indexOf(c) >= 0;
                c = text.peek()) {
            text.advance(1);
        }
    }
}
