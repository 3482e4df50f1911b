package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.text.Ascii;
import java.util.HexFormat;

/// A reusable reading position in a range of bytes, on which the general parsers are built.
final class Cursor {
    /// What [#peek] returns past the end. It is no byte's value.
    static final int END = -1;

    private byte[] bytes = {};
    private int position;
    private int end;

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /// The value of `c` as a digit of base 16 or less, or -1.
    static int digitValue(int c, int radix) {
        int value = HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : -1;
        return value < radix ? value : -1;
    }

    static int toLowerCase(int c) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }

    Cursor over(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        return this;
    }

    /// Drops the blanks at both ends.
    Cursor trim() {
        skipBlanks();
        end = Ascii.endOfNonBlank(bytes, position, end);
        return this;
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    int end() {
        return end;
    }

    int remaining() {
        return end - position;
    }

    boolean atEnd() {
        return position >= end;
    }

    int peek() {
        return peek(0);
    }

    int peek(int ahead) {
        return ahead < remaining() ? bytes[position + ahead] & 0xFF : END;
    }

    int next() {
        return atEnd() ? END : bytes[position++] & 0xFF;
    }

    void advance(int count) {
        position += count;
    }

    boolean skip(int expected) {
        boolean found = peek() == expected;
        if (found) {
            position++;
        }
        return found;
    }

    /// Skips an optional sign, and tells whether it was a minus.
    boolean skipSign() {
        return !skip('+') && skip('-');
    }

    void skipBlanks() {
        position = Ascii.startOfNonBlank(bytes, position, end);
    }

    /// Skips the four blanks that JSON and hexadecimal `bytea` allow.
    void skipLayout() {
        for (int c = peek(); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = peek()) {
            position++;
        }
    }

    /// Returns how many there were.
    int skipDigits() {
        int count = digitsAhead();
        position += count;
        return count;
    }

    int digitsAhead() {
        int count = 0;
        while (isDigit(peek(count))) {
            count++;
        }
        return count;
    }

    /// How far ahead the next `c` is, or -1.
    int distanceTo(int c) {
        for (int ahead = 0; ahead < remaining(); ahead++) {
            if (peek(ahead) == c) {
                return ahead;
            }
        }
        return -1;
    }

    /// Reads decimal digits. None make 0, and too many make [Integer#MAX_VALUE].
    int readNumber() {
        return readNumber(digitsAhead());
    }

    /// Reads `count` bytes that are known to be digits.
    int readNumber(int count) {
        long value = 0;
        for (int i = 0; i < count; i++) {
            value = Math.min(value * 10 + (next() - '0'), Integer.MAX_VALUE);
        }
        return (int) value;
    }

    /// Reads two hexadecimal digits. The result is negative if either is something else.
    int readHexByte() {
        return digitValue(next(), 16) << 4 | digitValue(next(), 16);
    }

    /// Reads a digit and the underscore that may stand before it; reads nothing and returns -1 if there is no digit.
    int readGroupedDigit(int radix) {
        int underscores = peek() == '_' ? 1 : 0;
        int digit = digitValue(peek(underscores), radix);
        if (digit >= 0) {
            position += underscores + 1;
        }
        return digit;
    }

    /// Reads `0x`, `0o` or `0b` if it is there, and returns the base of the digits that follow.
    int readRadix() {
        int radix = switch (peek() == '0' ? toLowerCase(peek(1)) : END) {
            case 'x' -> 16;
            case 'o' -> 8;
            case 'b' -> 2;
            default -> 10;
        };
        if (radix != 10) {
            position += 2;
        }
        return radix;
    }

    /// Whether what remains is `word` in any case. `word` is in lower case.
    boolean restIs(String word) {
        return remaining() == word.length() && restAbbreviates(word);
    }

    /// Whether what remains is a start of `word` in any case, and not empty.
    boolean restAbbreviates(String word) {
        if (atEnd() || remaining() > word.length()) {
            return false;
        }
        for (int ahead = 0; ahead < remaining(); ahead++) {
            if (toLowerCase(peek(ahead)) != word.charAt(ahead)) {
                return false;
            }
        }
        return true;
    }

    boolean restIsInfinity() {
        return restIs("inf") || restIs("infinity");
    }

    /// Allocates, so it is for rare spellings only.
    String rest() {
        return new String(bytes, position, remaining(), UTF_8);
    }
}
