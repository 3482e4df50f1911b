package io.jdwload.core.input;

/// Whole records from one source: the first `length` of `bytes`, an array on loan from [Buffers].
public record Chunk(Bookmark start, byte[] bytes, int length) {
    public long endPosition() {
        return start.position() + length;
    }
}
