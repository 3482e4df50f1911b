package io.jdwload.core.text;

import java.util.Arrays;

/// The positions, in order, of the characters with which a delimiter, a quote or an escape could start.
///
/// They are listed ahead in batches, a block at a time and almost without branches, so that whoever walks them never
/// looks at the text in between.
final class Marks {
    private static final int BATCH_BYTES = 2048;

    /// The usual dialects have no more, and those are all sought in one pass.
    private static final int USUAL_BYTES = 4;

    private final Encoding encoding;
    private final long[] patterns;
    private final int[] positions = new int[BATCH_BYTES];
    private final byte[] batch = new byte[BATCH_BYTES];

    /// For each word of the batch, a bit for each of its bytes that is sought.
    private final long[] flags = new long[BATCH_BYTES / Long.BYTES];

    private byte[] bytes = {};
    private int start;
    private int end;
    private int listedUpTo;
    private int count;
    private int index;

    Marks(Punctuation punctuation) {
        encoding = punctuation.encoding;
        int[] sought = punctuation.firstBytes();
        patterns = new long[Math.ceilDiv(sought.length, USUAL_BYTES) * USUAL_BYTES];
        Arrays.setAll(patterns, slot -> Words.repeat((byte) sought[slot % sought.length]));
    }

    void reset(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        listedUpTo = start;
        count = 0;
        index = 0;
    }

    /// The next mark, or the end of the text once there are no more.
    int next() {
        if (index == count) {
            listBatch();
        }
        return positions[index++];
    }

    /// Like [#next], passing over marks before `position`, which is at most the end of the text.
    int nextFrom(int position) {
        int mark = next();
        while (mark < position) {
            mark = next();
        }
        return mark;
    }

    private void listBatch() {
        int listed = 0;
        while (listed == 0 && listedUpTo < end) {
            int length = Math.min(BATCH_BYTES, end - listedUpTo);
            flagBatch(length);
            for (int offset = 0; offset < length; offset += Words.BLOCK_BYTES) {
                listed = list(mask(offset, length), listedUpTo + offset, listed);
            }
            listedUpTo += length;
        }
        if (listed == 0) {
            positions[listed++] = end;
        }
        count = listed;
        index = 0;
    }

    /// Writes eight positions at a time whether or not there are so many, since a loop that stopped at the last would
    /// be mispredicted in every block. The surplus is overwritten by the next block.
    private int list(long mask, int block, int listed) {
        int total = listed + Long.bitCount(mask);
        for (int slot = listed; slot < total; slot += 8) {
            for (int i = 0; i < 8; i++) {
                positions[slot + i] = block + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
            }
        }
        return total;
    }

    /// The marks of the block at `offset` in a batch of `length` bytes, a bit for each byte.
    private long mask(int offset, int length) {
        long mask = 0;
        for (int word = 0; word < Long.BYTES; word++) {
            mask |= flags[offset / Long.BYTES + word] << (word * Byte.SIZE);
        }
        mask &= length - offset < Words.BLOCK_BYTES ? (1L << (length - offset)) - 1 : -1;
        return encoding.isTransparent() ? mask : encoding.characterStarts(mask, bytes, start, listedUpTo + offset);
    }

    /// The copy lets the last word run past the end of the text.
    private void flagBatch(int length) {
        int words = Math.ceilDiv(length, Long.BYTES);
        System.arraycopy(bytes, listedUpTo, batch, 0, length);
        Arrays.fill(flags, 0, words, 0);
        for (int slot = 0; slot < patterns.length; slot += USUAL_BYTES) {
            flagFour(words, patterns[slot], patterns[slot + 1], patterns[slot + 2], patterns[slot + 3]);
        }
    }

    /// No word depends on another, so the compiler can turn this loop into vector instructions.
    private void flagFour(int words, long a, long b, long c, long d) {
        for (int i = 0; i < words; i++) {
            long word = Words.at(batch, i * Long.BYTES);
            flags[i] |= Words.pack(
                    Words.matches(word, a) | Words.matches(word, b) | Words.matches(word, c) | Words.matches(word, d));
        }
    }
}
