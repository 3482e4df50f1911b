package io.jdwload.core.text;

/// The positions, in order, of the bytes with which a delimiter or a quote could start.
///
/// They are listed ahead in batches, a block at a time and almost without branches, so that whoever walks them never
/// looks at the text in between.
final class Marks {
    private static final int BATCH = 1024;

    private final byte fieldDelimiter;
    private final byte quote;
    private final byte recordDelimiter;
    private final byte otherRecordDelimiter;
    private final int[] positions = new int[BATCH + Words.BLOCK_BYTES];

    private byte[] bytes = {};
    private int end;
    private int listedUpTo;
    private int count;
    private int index;

    Marks(Punctuation punctuation) {
        fieldDelimiter = punctuation.fieldDelimiter[0];
        quote = firstOr(punctuation.quote, fieldDelimiter);
        recordDelimiter = firstOr(punctuation.recordDelimiter, Punctuation.LF);
        otherRecordDelimiter = firstOr(punctuation.recordDelimiter, Punctuation.CR);
    }

    void reset(byte[] bytes, int start, int end) {
        this.bytes = bytes;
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
        int block = listedUpTo;
        for (; block < end && listed < BATCH; block += Words.BLOCK_BYTES) {
            listed = list(end - block >= Words.BLOCK_BYTES ? mask(block) : lastMask(block), block, listed);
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

    private long mask(int block) {
        long mask = 0;
        for (int offset = 0; offset < Words.BLOCK_BYTES; offset += Long.BYTES) {
            long word = Words.at(bytes, block + offset);
            long matches = Words.matches(word, Words.repeat(fieldDelimiter))
                    | Words.matches(word, Words.repeat(quote))
                    | Words.matches(word, Words.repeat(recordDelimiter))
                    | Words.matches(word, Words.repeat(otherRecordDelimiter));
            mask |= Words.pack(matches) << offset;
        }
        return mask;
    }

    private long lastMask(int block) {
        return Words.mask(bytes, block, end, fieldDelimiter)
                | Words.mask(bytes, block, end, quote)
                | Words.mask(bytes, block, end, recordDelimiter)
                | Words.mask(bytes, block, end, otherRecordDelimiter);
    }

    private static byte firstOr(byte[] token, byte fallback) {
        return token.length > 0 ? token[0] : fallback;
    }
}
