package io.jdwload.core.value;

/// The binary form of `numeric`: four 16-bit header fields, then 16-bit *groups* of four decimal digits each.
///
/// The header holds the number of groups; the weight, which is the power of 10,000 of the first group; the sign; and
/// the scale, which is the number of places shown after the point.
final class NumericFormat {
    static final int HEADER_BYTES = Long.BYTES;
    static final int GROUP_DIGITS = 4;

    static final int POSITIVE = 0x0000;
    static final int NEGATIVE = 0x4000;
    static final int NAN = 0xC000;
    static final int INFINITY = 0xD000;
    static final int MINUS_INFINITY = 0xF000;

    private NumericFormat() {}

    /// Zero has no groups, and gets no weight and no sign, so that equal numbers have equal bytes.
    static long header(int groups, int weight, boolean negative, int scale) {
        long sign = negative ? NEGATIVE : POSITIVE;
        return groups == 0 ? scale : (long) groups << 48 | (weight & 0xFFFFL) << 32 | sign << 16 | scale;
    }

    /// The whole of [#NAN] or an infinity.
    static long special(int sign) {
        return (long) sign << 16;
    }

    static int groups(long header) {
        return (int) (header >>> 48);
    }

    static int weight(long header) {
        return (short) (header >>> 32);
    }

    static int sign(long header) {
        return (int) header >>> 16;
    }

    static int scale(long header) {
        return (int) header & 0xFFFF;
    }
}
