package io.jdwload.core.value;

import java.util.Arrays;

/// A reusable, unsigned decimal number of any length: 0.d₁d₂d₃… times ten to the power [#wholeDigits].
final class Decimal {
    private static final int MOST_WHOLE_DIGITS = 131_072;
    private static final int MOST_FRACTION_DIGITS = 16_383;
    private static final int LARGEST_EXPONENT = Integer.MAX_VALUE / 2;

    private byte[] digits = new byte[40];
    private int count;
    private long wholeDigits;
    private long scale;
    private boolean exponentFits;

    /// Reads all of `text` as digits with an optional point and exponent, and tells whether it was that.
    boolean read(Cursor text) {
        count = 0;
        int written = readDigits(text);
        scale = text.skip('.') ? readDigits(text) : 0;
        if (written + scale == 0) {
            return false;
        }
        // Zeros between the point and the first other digit were not kept.
        wholeDigits = count - scale;
        dropTrailingZeros();
        exponentFits = true;
        return (!(text.skip('e') || text.skip('E')) || readExponent(text)) && text.atEnd();
    }

    /// Rounds halves away from zero to `places` after the point, or before it if negative.
    void round(int places) {
        scale = places;
        long kept = wholeDigits + places;
        if (kept >= count) {
            return;
        }
        boolean up = kept >= 0 && digits[(int) kept] >= 5;
        count = (int) Math.max(kept, 0);
        if (up) {
            addOneToLastDigit();
        }
        dropTrailingZeros();
    }

    /// Whether PostgreSQL's `numeric` can hold this number with all its places.
    boolean isStorable() {
        return exponentFits && scale <= MOST_FRACTION_DIGITS && fitsBeforePoint(MOST_WHOLE_DIGITS);
    }

    boolean fitsBeforePoint(int places) {
        return count == 0 || wholeDigits <= places;
    }

    /// The digits from the first to the last that is not zero; none for zero itself.
    int significantDigits() {
        return count;
    }

    /// How many digits stand before the point. Negative if zeros follow it.
    int wholeDigits() {
        return (int) wholeDigits;
    }

    /// How many places are shown after the point.
    int scale() {
        return (int) Math.max(scale, 0);
    }

    /// A digit by its distance from the first significant one.
    int digit(int index) {
        return index >= 0 && index < count ? digits[index] : 0;
    }

    private int readDigits(Cursor text) {
        int written = 0;
        for (int digit = firstDigit(text); digit >= 0; digit = text.readGroupedDigit(10)) {
            written++;
            if (count == digits.length) {
                digits = Arrays.copyOf(digits, 2 * count);
            }
            if (count > 0 || digit > 0) {
                digits[count++] = (byte) digit;
            }
        }
        return written;
    }

    private boolean readExponent(Cursor text) {
        boolean negative = text.skipSign();
        long exponent = firstDigit(text);
        if (exponent < 0) {
            return false;
        }
        for (int digit = text.readGroupedDigit(10); digit >= 0; digit = text.readGroupedDigit(10)) {
            exponent = Math.min(exponent * 10 + digit, Integer.MAX_VALUE);
        }
        exponentFits = exponent <= LARGEST_EXPONENT;
        wholeDigits += negative ? -exponent : exponent;
        scale -= negative ? -exponent : exponent;
        return true;
    }

    /// An underscore may stand only between digits.
    private static int firstDigit(Cursor text) {
        return text.peek() == '_' ? -1 : text.readGroupedDigit(10);
    }

    private void addOneToLastDigit() {
        while (count > 0 && digits[count - 1] == 9) {
            count--;
        }
        if (count == 0) {
            digits[count++] = 0;
            wholeDigits++;
        }
        digits[count - 1]++;
    }

    private void dropTrailingZeros() {
        while (count > 0 && digits[count - 1] == 0) {
            count--;
        }
    }
}
