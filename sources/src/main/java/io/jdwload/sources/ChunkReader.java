package io.jdwload.sources;

import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Gives the chunks of all sources in input order. Threads of its own read, unpack and cut several sources at once.
public final class ChunkReader implements AutoCloseable {
    private static final int MOST_THREADS = 8;

    private final Input input;
    private final Bookmark from;
    private final int chunkSizeBytes;
    private final LongUnaryOperator edgeAfter;
    private final ReadAhead ahead;
    private final List<Thread> threads = new ArrayList<>();

    ChunkReader(Input input, Bookmark from, int chunkSizeBytes, LongUnaryOperator edgeAfter) {
        this.input = input;
        this.from = from;
        this.chunkSizeBytes = chunkSizeBytes;
        this.edgeAfter = edgeAfter;
        boolean recounts = countsRows() && from.position() < input.end().position();
        ahead = new ReadAhead(
                recounts ? 0 : Position.source(from.position()), input.sources().size());
    }

    /// The next chunk, or null at the end.
    public @Nullable Cut next() {
        if (threads.isEmpty()) {
            start();
        }
        try {
            return ahead.take();
        } catch (InterruptedException e) {
            throw new Failure(Failure.Kind.INTERRUPTED, "Interrupted.", e);
        }
    }

    private void start() {
        if (from.position() < input.end().position()) {
            input.obstacleToReplay().ifPresent(obstacle -> {
                throw Failure.failed(obstacle);
            });
        }
        int count = Math.min(
                input.sources().size(), Math.clamp(Runtime.getRuntime().availableProcessors(), 2, MOST_THREADS));
        for (int number = 0; number < count; number++) {
            threads.add(Thread.ofPlatform().name("reader-" + number).daemon().start(this::readSources));
        }
    }

    private void readSources() {
        for (int index = ahead.claim(); index < input.sources().size(); index = ahead.claim()) {
            Source source = input.sources().get(index);
            try {
                read(index, source);
                ahead.end(index, null);
            } catch (InterruptedException _) {
                return;
            } catch (IOException e) {
                ahead.end(index, source.file().unreadable(e));
                return;
            } catch (RuntimeException | Error e) {
                ahead.end(index, Failure.of(e));
                return;
            }
        }
    }

    private void read(int index, Source source) throws IOException, InterruptedException {
        Bookmark firstRecord = new Bookmark(Position.of(index, source.preamble().length), source.skippedLines() + 1);
        Bookmark start = countsRows() || from.position() <= firstRecord.position() ? firstRecord : from;
        RowFilter filter = countsRows() ? new RowFilter(input.rows(), source.layout()) : null;
        try (Splitter splitter =
                new Splitter(source, start, chunkSizeBytes, input.maxRecordBytes(), () -> ahead.awaitTurn(index))) {
            for (Cut cut = next(splitter); cut != null; cut = next(splitter)) {
                Cut kept = filter == null ? cut : filter.keep(cut);
                if (kept != null && kept.chunk().start().position() >= from.position()) {
                    ahead.put(index, kept);
                } else {
                    Buffers.give(cut.chunk().bytes());
                }
            }
        }
        input.noteSkipped(index, filter == null ? 0 : filter.skipped());
    }

    private @Nullable Cut next(Splitter splitter) throws IOException, InterruptedException {
        long position = splitter.bookmark().position();
        Chunk chunk = splitter.next(position < from.position() ? from.position() : edgeAfter.applyAsLong(position));
        return chunk == null ? null : new Cut(chunk, splitter.bookmark());
    }

    /// A bookmark does not say how many records come before it, so a range has every source read from its top.
    private boolean countsRows() {
        return !input.rows().equals(RowRange.ALL);
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
