package io.jdwload.coordinator.attempt;

import io.jdwload.coordinator.book.Footing;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import io.jdwload.core.input.Span;
import io.jdwload.core.input.Spans;
import io.jdwload.sources.ChunkReader;
import io.jdwload.sources.Cut;
import io.jdwload.sources.Input;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads the input that an attempt has still to load, in chunks that each part has committed either whole or not at
/// all.
public final class Remaining implements AutoCloseable {
    private final Input input;
    private final ChunkReader reader;
    private final Map<Integer, Spans> committed;
    private Bookmark bookmark;

    /// @param span the chunk with any header lines and skipped records before it, so that consecutive spans touch
    /// @param end where the next chunk's reading starts
    public record Piece(Chunk chunk, Layout layout, Span span, Bookmark end) {}

    public Remaining(Input input, Footing footing, int chunkSizeBytes) {
        this.input = input;
        bookmark = footing.checkpoint().bookmark();
        committed = footing.holdings().spansByPart();
        reader = input.read(bookmark, chunkSizeBytes, this::edgeAfter);
    }

    private long edgeAfter(long position) {
        long edge = Long.MAX_VALUE;
        for (Spans spans : committed.values()) {
            edge = Math.min(edge, spans.edgeAfter(position));
        }
        return edge;
    }

    public @Nullable Piece next() {
        Cut cut = reader.next();
        if (cut == null) {
            return null;
        }
        Chunk chunk = cut.chunk();
        Span span = new Span(bookmark.position(), chunk.endPosition());
        bookmark = cut.end();
        Layout layout =
                input.sources().get(Position.source(chunk.start().position())).layout();
        return new Piece(chunk, layout, span, bookmark);
    }

    public boolean isCommitted(int part, Piece piece) {
        Spans spans = committed.get(part);
        return spans != null && spans.contains(piece.chunk().start().position());
    }

    @Override
    public void close() {
        reader.close();
    }
}
