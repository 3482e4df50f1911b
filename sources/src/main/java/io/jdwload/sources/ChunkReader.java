package io.jdwload.sources;

import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the chunks of all sources in input order, with one file open at a time.
public final class ChunkReader implements AutoCloseable {
    private final List<Source> sources;
    private final int chunkSizeBytes;
    private final int maxRecordBytes;
    private Bookmark bookmark;
    private int index;
    private @Nullable Splitter splitter;

    ChunkReader(List<Source> sources, Bookmark from, int chunkSizeBytes, int maxRecordBytes) {
        this.sources = sources;
        this.chunkSizeBytes = chunkSizeBytes;
        this.maxRecordBytes = maxRecordBytes;
        bookmark = from;
        index = Position.source(from.position());
    }

    /// The next chunk, or null at the end.
    ///
    /// @param limitPosition a place that it may not cross: the end of an earlier chunk, or the largest long
    public @Nullable Chunk next(long limitPosition) {
        for (; index < sources.size(); index++) {
            Source source = sources.get(index);
            try {
                if (splitter == null) {
                    Bookmark firstRecord =
                            new Bookmark(Position.of(index, source.preamble().length), source.skippedLines() + 1);
                    Bookmark from = bookmark.position() > firstRecord.position() ? bookmark : firstRecord;
                    splitter = new Splitter(source, from, chunkSizeBytes, maxRecordBytes);
                }
                Chunk chunk = splitter.next(limitPosition);
                if (chunk != null) {
                    bookmark = splitter.bookmark();
                    return chunk;
                }
            } catch (IOException e) {
                throw source.file().unreadable(e);
            }
            close();
        }
        return null;
    }

    /// Where the last chunk ended.
    public Bookmark bookmark() {
        return bookmark;
    }

    @Override
    public void close() {
        Splitter open = splitter;
        splitter = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw sources.get(index).file().unreadable(e);
        }
    }
}
