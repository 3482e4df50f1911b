package io.jdwload.sources;

import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.text.LineCounter;

/// A chunk, and the place where reading goes on after it.
public record Cut(Chunk chunk, Bookmark end) {
    /// The records between two offsets in the chunk, moved to the front of its array.
    Cut part(int start, int stop, LineCounter lines) {
        byte[] bytes = chunk.bytes();
        long position = chunk.start().position();
        Bookmark from = new Bookmark(position + start, chunk.start().line() + lines.count(bytes, 0, start));
        Bookmark to = new Bookmark(position + stop, from.line() + lines.count(bytes, start, stop));
        System.arraycopy(bytes, start, bytes, 0, stop - start);
        return new Cut(new Chunk(from, bytes, stop - start), to);
    }
}
