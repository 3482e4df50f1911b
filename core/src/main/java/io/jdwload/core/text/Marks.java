package io.jdwload.core.text;

import java.util.Arrays;

/// The positions, in order, of the characters with which a delimiter, a quote or an escape could start.
///
/// They are listed ahead in batches, a block at a time and almost without branches, so that whoever walks them never
/// looks at the text in between.
final class Marks {
    private static final int BATCH = 1024;

    /// The usual dialects have no more, and those are all sought in one pass.
    private static final int USUAL_BYTES = 4;

    private final Encoding encoding;
    private final long[] patterns;
    private final int[] positions = new int[BATCH + Words.BLOCK_BYTES];
    private final byte[] lastBlock = new byte[Words.BLOCK_BYTES];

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
        boolean transparent = encoding.isTransparent();
        int listed = 0;
        int block = listedUpTo;
        for (; block < end && listed < BATCH; block += Words.BLOCK_BYTES) {
            long mask = end - block >= Words.BLOCK_BYTES ? mask(bytes, block) : lastMask(block);
            listed = list(transparent ? mask : encoding.characterStarts(mask, bytes, start, block), block, listed);
        }
        if (listed == 0) {
            positions[listed++] = end;
        }
        listedUpTo = block;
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

    /// Sets a bit for each byte of a block that is sought.
    private long mask(byte[] text, int block) {
        long mask = maskOfFour(text, block, 0);
        for (int slot = USUAL_BYTES; slot < patterns.length; slot += USUAL_BYTES) {
            mask |= maskOfFour(text, block, slot);
        }
        return mask;
    }

    private long maskOfFour(byte[] text, int block, int slot) {
        long mask = 0;
        for (int offset = 0; offset < Words.BLOCK_BYTES; offset += Long.BYTES) {
            long word = Words.at(text, block + offset);
            long matches = Words.matches(word, patterns[slot])
                    | Words.matches(word, patterns[slot + 1])
                    | Words.matches(word, patterns[slot + 2])
                    | Words.matches(word, patterns[slot + 3]);
            mask |= Words.pack(matches) << offset;
        }
        return mask;
    }

    private long lastMask(int block) {
        System.arraycopy(bytes, block, lastBlock, 0, end - block);
        return mask(lastBlock, 0) & ((1L << (end - block)) - 1);
    }
}
