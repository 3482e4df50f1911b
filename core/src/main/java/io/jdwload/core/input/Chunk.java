package io.jdwload.core.input;

import java.util.Arrays;

/// Whole records from one source: the first `length` of `bytes`, an array on loan from [Buffers].
public record Chunk(Bookmark start, byte[] bytes, int length) {
    public long endPosition() {
        return start.position() + length;
    }

    /// A copy of one of its records.
    public byte[] cut(Origin record) {
        int offset = (int) (record.position() - start.position());
        return Arrays.copyOfRange(bytes, offset, offset + record.lengthBytes());
    }
}
