package io.jdwload.core.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Searches text eight bytes at a time. The first byte of a word is its lowest.
final class Words {
    /// The bytes that one mask describes, a bit for each.
    static final int BLOCK_BYTES = Long.SIZE;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F * ONES;
    private static final long HIGH_BITS = ~LOW_BITS;

    private Words() {}

    static long at(byte[] bytes, int position) {
        return (long) WORDS.get(bytes, position);
    }

    /// A word with `value` in every byte.
    static long repeat(byte value) {
        return (value & 0xFF) * ONES;
    }

    /// Sets the high bit of each byte in which the two words agree. No carry leaves a byte, so unlike the shorter
    /// subtract-and-mask trick this is exact beyond the first match.
    static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~((difference & LOW_BITS) + LOW_BITS | difference) & HIGH_BITS;
    }

    /// Packs the eight high bits of a result of [#matches] into the lowest byte.
    static long pack(long matches) {
        return (matches * 0x0002_0408_1020_4081L) >>> 56;
    }

    /// The position after the last `value` in a range, or `start` if it has none.
    static int afterLast(byte[] bytes, int start, int end, byte value) {
        long pattern = repeat(value);
        int position = end;
        while (position - start >= Long.BYTES && matches(at(bytes, position - Long.BYTES), pattern) == 0) {
            position -= Long.BYTES;
        }
        while (position > start && bytes[position - 1] != value) {
            position--;
        }
        return position;
    }

    static int count(byte[] bytes, int start, int end, byte value) {
        long pattern = repeat(value);
        int count = 0;
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            count += Long.bitCount(matches(at(bytes, position), pattern));
        }
        for (; position < end; position++) {
            count += bytes[position] == value ? 1 : 0;
        }
        return count;
    }
}
