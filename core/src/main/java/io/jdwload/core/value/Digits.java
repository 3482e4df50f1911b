package io.jdwload.core.value;

import io.jdwload.core.row.BigEndian;
import java.util.stream.LongStream;

/// Reads up to eight decimal digits at once, without a branch that depends on how many there are.
///
/// A *word* holds one digit's value in each byte of a long, the last digit lowest.
final class Digits {
    /// A word that [#areValid] refuses.
    static final long NONE = -1;

    private static final long ZEROS = 0x3030303030303030L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long TEN_TO_HIGH_BIT = 0x7676767676767676L;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(10).toArray();

    private Digits() {}

    /// Ten to a power from 0 to 9.
    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /// The word for a range of one to eight bytes. [#NONE] for any other range, or one at the very start of its array.
    static long word(byte[] source, int start, int end) {
        int spareBytes = Long.BYTES - (end - start);
        if ((spareBytes & -Long.BYTES) != 0 || end < Long.BYTES) {
            return NONE;
        }
        return wordOf(BigEndian.getLong(source, end - Long.BYTES)) & (-1L >>> (spareBytes * Byte.SIZE));
    }

    /// The word for eight characters, the last one lowest.
    static long wordOf(long characters) {
        return characters ^ ZEROS;
    }

    static boolean areValid(long word) {
        return nonDigits(word) == 0;
    }

    /// How many digits follow the last byte that is not one; 8 if all are digits.
    static int trailingCount(long word) {
        return Long.numberOfTrailingZeros(nonDigits(word)) / Byte.SIZE;
    }

    /// The four two-digit numbers of a valid word, in 16 bits each.
    static long pairs(long word) {
        return ((word >>> 8) * 10 + word) & 0x00FF00FF00FF00FFL;
    }

    /// The two four-digit numbers of a valid word, in the 16-bit halves of an int.
    static int quads(long word) {
        long pairs = pairs(word);
        long quads = ((pairs >>> 16) * 100 + pairs) & 0x0000FFFF0000FFFFL;
        return (int) (quads >>> 16 | quads);
    }

    /// The number that a valid word spells.
    static int value(long word) {
        int quads = quads(word);
        return (quads >>> 16) * 10_000 + (quads & 0xFFFF);
    }

    /// Sets the high bit of each byte above 9. A carry can also flag a digit, but only one before a true non-digit.
    private static long nonDigits(long word) {
        return ((word + TEN_TO_HIGH_BIT) | word) & HIGH_BITS;
    }
}
