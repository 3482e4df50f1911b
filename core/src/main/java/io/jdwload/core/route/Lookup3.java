package io.jdwload.core.route;

import static java.lang.Integer.rotateLeft;

import io.jdwload.core.row.BigEndian;

/// Bob Jenkins's lookup3 hash, in the seeded 64-bit variant of PostgreSQL's `hash_bytes_extended`.
final class Lookup3 {
    private static final int INITIAL_STATE = 0x9e3779b9 + 3_923_095;
    private static final int BLOCK_BYTES = 12;

    private final long seed;
    private int a;
    private int b;
    private int c;

    /// The seed must not be zero, which PostgreSQL treats as no seed.
    Lookup3(long seed) {
        this.seed = seed;
    }

    long ofInt(int value) {
        begin(Integer.BYTES);
        a += value;
        return finish();
    }

    long ofBytes(byte[] bytes, int start, int end) {
        begin(end - start);
        int position = start;
        for (; end - position >= BLOCK_BYTES; position += BLOCK_BYTES) {
            a += word(bytes, position, end);
            b += word(bytes, position + 4, end);
            c += word(bytes, position + 8, end);
            mix();
        }
        a += word(bytes, position, end);
        b += word(bytes, position + 4, end);
        c += word(bytes, position + 8, end) << Byte.SIZE;
        return finish();
    }

    /// Four bytes in little-endian order, with zeros for those at `end` or beyond.
    private static int word(byte[] bytes, int position, int end) {
        if (end - position >= Integer.BYTES) {
            return Integer.reverseBytes(BigEndian.getInt(bytes, position));
        }
        int word = 0;
        for (int last = end - 1; last >= position; last--) {
            word = word << Byte.SIZE | Byte.toUnsignedInt(bytes[last]);
        }
        return word;
    }

    private void begin(int lengthBytes) {
        c = INITIAL_STATE + lengthBytes;
        a = c + (int) (seed >>> Integer.SIZE);
        b = c + (int) seed;
        mix();
    }

    private void mix() {
        a = (a - c) ^ rotateLeft(c, 4);
        c += b;
        b = (b - a) ^ rotateLeft(a, 6);
        a += c;
        c = (c - b) ^ rotateLeft(b, 8);
        b += a;
        a = (a - c) ^ rotateLeft(c, 16);
        c += b;
        b = (b - a) ^ rotateLeft(a, 19);
        a += c;
        c = (c - b) ^ rotateLeft(b, 4);
        b += a;
    }

    private long finish() {
        c = (c ^ b) - rotateLeft(b, 14);
        a = (a ^ c) - rotateLeft(c, 11);
        b = (b ^ a) - rotateLeft(a, 25);
        c = (c ^ b) - rotateLeft(b, 16);
        a = (a ^ c) - rotateLeft(c, 4);
        b = (b ^ a) - rotateLeft(a, 14);
        c = (c ^ b) - rotateLeft(b, 24);
        return (long) b << Integer.SIZE | Integer.toUnsignedLong(c);
    }
}
