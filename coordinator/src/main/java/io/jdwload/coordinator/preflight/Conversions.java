package io.jdwload.coordinator.preflight;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.attempt.Window;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.Progress;
import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.convert.ChunkConverter;
import io.jdwload.core.convert.Conversion;
import io.jdwload.core.convert.Rejected;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import io.jdwload.core.row.Rows;
import io.jdwload.sources.ChunkReader;
import io.jdwload.sources.Cut;
import io.jdwload.sources.Input;
import io.jdwload.sources.Source;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Converts an input's chunks on every core of this host, as a load's workers would, and hands them on in order.
public final class Conversions implements AutoCloseable {
    private static final long TICK_MILLIS = 100;
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private final Preflight preflight;
    private final Input input;
    private final ThreadLocal<ChunkConverter> converter;
    private final ThreadLocal<Consumer<Rows>> inspector;
    private final Window window = new Window(CORES);
    private final ExecutorService threads = Executors.newFixedThreadPool(
            CORES, Thread.ofPlatform().name("converter-", 0).daemon().factory());
    /// The chunks in input order, and then an empty answer.
    private final BlockingQueue<CompletableFuture<Optional<Converted>>> queue = new LinkedBlockingQueue<>();

    private final Thread reader = Thread.ofPlatform().name("feeder").daemon().unstarted(this::read);
    private long chunks;
    private long records;
    private long rejected;

    /// A chunk without its rows.
    ///
    /// @param end the position after it
    public record Converted(int records, List<Integer> rowsByDistribution, List<Rejected> rejected, long end) {}

    /// @param converters makes one for each thread
    /// @param inspectors likewise; each sees the rows that its thread converts, and may not keep them
    public Conversions(
            Preflight preflight,
            Input input,
            Supplier<ChunkConverter> converters,
            Supplier<Consumer<Rows>> inspectors) {
        this.preflight = preflight;
        this.input = input;
        converter = ThreadLocal.withInitial(converters);
        inspector = ThreadLocal.withInitial(inspectors);
    }

    /// The next chunk, or nothing after the last.
    public Optional<Converted> next() {
        if (chunks == 0) {
            reader.start();
        }
        window.finish(chunks++);
        Optional<Converted> next = await();
        next.ifPresent(chunk -> {
            records += chunk.records();
            rejected += chunk.rejected().size();
            preflight.listener().progress(Progress.at(chunk.end(), input, records, rejected));
        });
        return next;
    }

    /// How many records the chunks so far have held.
    public long records() {
        return records;
    }

    private Optional<Converted> await() {
        try {
            while (true) {
                preflight.cancellation().check();
                CompletableFuture<Optional<Converted>> head = queue.poll(TICK_MILLIS, TimeUnit.MILLISECONDS);
                if (head != null) {
                    return head.get();
                }
            }
        } catch (InterruptedException _) {
            throw Cancellation.interrupted();
        } catch (ExecutionException e) {
            throw Failure.of(requireNonNull(e.getCause()));
        }
    }

    private void read() {
        try (ChunkReader chunkReader = input.read(preflight.plan().tuning().chunkSizeBytes())) {
            for (Cut cut = chunkReader.next(); cut != null; cut = chunkReader.next()) {
                Cut admitted = cut;
                window.admit(
                        cut.chunk().length(),
                        cut.end().line() - cut.chunk().start().line());
                queue.add(CompletableFuture.supplyAsync(() -> Optional.of(convert(admitted.chunk())), threads));
            }
            input.checkUnchanged(0, input.end().position());
            queue.add(CompletableFuture.completedFuture(Optional.empty()));
        } catch (InterruptedException _) {
            // Nobody wants the rest.
        } catch (RuntimeException | Error e) {
            queue.add(CompletableFuture.failedFuture(e));
        }
    }

    private Converted convert(Chunk chunk) {
        Source source = input.sources().get(Position.source(chunk.start().position()));
        Conversion conversion = converter.get().convert(chunk, source.layout());
        Buffers.give(chunk.bytes());
        for (Rows rows : conversion.rowsByDistribution()) {
            inspector.get().accept(rows);
            Buffers.give(rows.bytes());
        }
        return new Converted(
                conversion.records(),
                conversion.rowsByDistribution().stream().map(Rows::count).toList(),
                conversion.rejected(),
                chunk.endPosition());
    }

    /// Returns once no inspector is at work.
    @Override
    public void close() {
        reader.interrupt();
        threads.close();
    }
}
