package io.jdwload.core.route;

import io.jdwload.core.row.BigEndian;

/// Reads the binary values that take more than one call to [BigEndian].
final class KeyValues {
    // A numeric is four 16-bit words (digit count, weight, sign, scale), then its digits in base 10,000. The encoder
    // leaves no zero digit at either end, so equal numbers have equal digits.
    static final int NUMERIC_HEADER_BYTES = 8;

    // The classes of numerics, in ascending order.
    static final int MINUS_INFINITY = -2;
    static final int NEGATIVE = -1;
    static final int ZERO = 0;
    static final int POSITIVE = 1;
    static final int INFINITY = 2;
    static final int NAN = 3;

    private KeyValues() {}

    /// A boolean, an integer, a date, a time or a timestamp.
    static long integer(byte[] bytes, int start, int end) {
        return switch (end - start) {
            case Long.BYTES -> BigEndian.getLong(bytes, start);
            case Integer.BYTES -> BigEndian.getInt(bytes, start);
            case Short.BYTES -> BigEndian.getShort(bytes, start);
            default -> bytes[start];
        };
    }

    /// A float of either width. Adding zero turns -0 into 0, which PostgreSQL holds equal.
    static double floating(byte[] bytes, int start, int end) {
        double value = end - start == Float.BYTES
                ? Float.intBitsToFloat(BigEndian.getInt(bytes, start))
                : Double.longBitsToDouble(BigEndian.getLong(bytes, start));
        return value + 0.0;
    }

    /// Where a `char(n)` ends without its padding.
    static int unpaddedEnd(byte[] bytes, int start, int end) {
        int unpadded = end;
        while (unpadded > start && bytes[unpadded - 1] == ' ') {
            unpadded--;
        }
        return unpadded;
    }

    static int numericWeight(byte[] bytes, int start) {
        return BigEndian.getShort(bytes, start + Short.BYTES);
    }

    static int numericClass(byte[] bytes, int start) {
        boolean hasDigits = BigEndian.getShort(bytes, start) != 0;
        return switch (Short.toUnsignedInt(BigEndian.getShort(bytes, start + 2 * Short.BYTES))) {
            case 0xC000 -> NAN;
            case 0xD000 -> INFINITY;
            case 0xF000 -> MINUS_INFINITY;
            case 0x4000 -> hasDigits ? NEGATIVE : ZERO;
            default -> hasDigits ? POSITIVE : ZERO;
        };
    }
}
