package io.jdwload.coordinator.attempt;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Lane;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The thread that reads chunks and deals them to the workers in turn, as fast as the window allows.
final class Feeder implements AutoCloseable {
    private final Remaining remaining;
    private final Crew crew;
    private final Window window;
    private final Map<Integer, List<Integer>> lanesByPart;
    private final Map<Long, Bookmark> ends = new ConcurrentHashMap<>();
    private final Thread thread = Thread.ofPlatform().name("feeder").daemon().unstarted(this::run);
    private volatile long chunkCount = -1;

    Feeder(Remaining remaining, List<Lane> lanes, Crew crew, Window window) {
        this.remaining = remaining;
        this.crew = crew;
        this.window = window;
        this.lanesByPart = IntStream.range(0, lanes.size())
                .boxed()
                .collect(Collectors.groupingBy(lane -> lanes.get(lane).part()));
    }

    void start() {
        thread.start();
    }

    /// Where a chunk ended; each may be asked for once.
    Bookmark takeEnd(long index) {
        return requireNonNull(ends.remove(index));
    }

    /// Whether the input has ended after exactly this many chunks.
    boolean endedAfter(long chunks) {
        return chunkCount == chunks;
    }

    private void run() {
        try (remaining) {
            long index = 0;
            for (Remaining.Piece piece = remaining.next(); piece != null; piece = remaining.next()) {
                deal(index++, piece);
            }
            chunkCount = index;
            crew.broadcast(new Command.EndOfInput(index));
        } catch (InterruptedException _) {
            // The attempt is over.
        } catch (RuntimeException | Error e) {
            crew.report(Failure.of(e));
        }
    }

    /// Workers and lanes take turns in step, so the lanes of an unsharded table get chunks that their own worker
    /// converts.
    private void deal(long index, Remaining.Piece piece) throws InterruptedException {
        Chunk chunk = piece.chunk();
        window.admit(chunk.length(), piece.end().line() - chunk.start().line());
        BitSet takers = new BitSet();
        lanesByPart.forEach((part, lanes) -> {
            if (!remaining.isCommitted(part, piece)) {
                takers.set(lanes.get((int) (index % lanes.size())));
            }
        });
        ends.put(index, piece.end());
        Crew.Member worker = crew.members().get((int) (index % crew.members().size()));
        worker.send(new Command.Convert(index, piece.span(), chunk, piece.layout(), takers));
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
