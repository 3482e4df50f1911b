package io.jdwload.core.value;

import io.jdwload.core.table.ColumnType;

/// Reads `smallint`, `integer` and `bigint`.
final class IntegerParser {
    private static final long NOT_PLAIN = -1;

    private final ColumnType type;
    private final boolean pointIsDecimal;
    private final Cursor text = new Cursor();

    /// @param pointIsDecimal whether the user has ruled out that `1.000` is a thousand
    IntegerParser(ColumnType type, boolean pointIsDecimal) {
        this.type = type;
        this.pointIsDecimal = pointIsDecimal;
    }

    /// The value, which lies from `-max - 1` to `max`.
    long parse(byte[] source, int start, int end, long max) throws InvalidValue {
        long word = Digits.word(source, start, end);
        if (Digits.areValid(word)) {
            int value = Digits.value(word);
            if (value <= max) {
                return value;
            }
        }
        return parseSignedOrLong(source, start, end, max);
    }

    private long parseSignedOrLong(byte[] source, int start, int end, long max) throws InvalidValue {
        boolean negative = start < end && source[start] == '-';
        long magnitude = plainMagnitude(source, negative ? start + 1 : start, end);
        if (magnitude != NOT_PLAIN && magnitude <= max) {
            return negative ? -magnitude : magnitude;
        }
        return parseAnySpelling(source, start, end, max);
    }

    /// Up to sixteen digits, which always fit in a long.
    private static long plainMagnitude(byte[] source, int start, int end) {
        int split = Math.max(start, end - Long.BYTES);
        long high = split == start ? 0 : Digits.word(source, start, split);
        long low = Digits.word(source, split, end);
        return Digits.areValid(high) && Digits.areValid(low)
                ? Digits.value(high) * 100_000_000L + Digits.value(low)
                : NOT_PLAIN;
    }

    private long parseAnySpelling(byte[] source, int start, int end, long max) throws InvalidValue {
        boolean negative = text.over(source, start, end).trim().skipSign();
        int radix = text.readRadix();
        int digit = radix == 10 && text.peek() == '_' ? -1 : text.readGroupedDigit(radix);
        if (digit < 0) {
            throw InvalidValue.malformed(type, source, start, end);
        }
        // Counts downwards, because the lowest value has no positive counterpart.
        long lowest = negative ? -max - 1 : -max;
        long lowestToMultiply = lowest / radix;
        long value = 0;
        boolean fits = true;
        for (; digit >= 0; digit = text.readGroupedDigit(radix)) {
            fits &= value >= lowestToMultiply && value * radix >= lowest + digit;
            value = value * radix - digit;
        }
        // Programs that keep every number as a float write 2008 as 2008.0.
        if (radix == 10 && text.skip('.')) {
            if (!pointIsDecimal && value < 0 && value > -1_000 && text.restIs("000")) {
                throw InvalidValue.ambiguousNumber(type, source, start, end);
            }
            while (text.peek() == '0') {
                text.advance(1);
            }
        }
        if (!text.atEnd()) {
            throw InvalidValue.malformed(type, source, start, end);
        }
        if (!fits) {
            throw InvalidValue.outOfRange(type, source, start, end);
        }
        return negative ? value : -value;
    }
}
