package io.jdwload.core;

import java.util.List;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.stream.IntStream;

/// The process's pool of byte arrays. The newest return is lent first, while it is still in the processor's cache.
///
/// An array that is never returned is simply collected, so error paths need not return theirs.
public final class Buffers {
    private static final int SMALLEST_BITS = 12;
    private static final int LARGEST_BITS = 21;
    private static final int MOST_KEPT_ARRAYS = 256;
    private static final long KEPT_BYTES_PER_SIZE = Runtime.getRuntime().maxMemory() / 16;

    private static final List<LinkedBlockingDeque<byte[]>> FREE = IntStream.rangeClosed(SMALLEST_BITS, LARGEST_BITS)
            .mapToObj(bits ->
                    new LinkedBlockingDeque<byte[]>(Math.clamp(KEPT_BYTES_PER_SIZE >> bits, 1, MOST_KEPT_ARRAYS)))
            .toList();

    private Buffers() {}

    /// An array of at least `length` bytes, with arbitrary contents.
    public static byte[] take(int length) {
        int bits = sizeBits(length);
        if (bits > LARGEST_BITS) {
            return new byte[length];
        }
        byte[] free = FREE.get(bits - SMALLEST_BITS).pollFirst();
        return free != null ? free : new byte[1 << bits];
    }

    /// Takes back an array that its holder will not touch again.
    public static void give(byte[] array) {
        int bits = sizeBits(array.length);
        if (bits <= LARGEST_BITS && array.length == 1 << bits) {
            FREE.get(bits - SMALLEST_BITS).offerFirst(array);
        }
    }

    private static int sizeBits(int length) {
        return Math.max(SMALLEST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(length, 1) - 1));
    }
}
