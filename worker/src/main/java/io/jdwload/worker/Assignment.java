package io.jdwload.worker;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.convert.ChunkConverter;
import io.jdwload.core.convert.Conversion;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.reject.Reject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/// One worker's share of one attempt: its converter threads, its lanes and its ways to the other workers.
final class Assignment implements AutoCloseable {
    private final AttemptPlan plan;
    private final int cores;
    private final Consumer<Event> events;
    private final BlockingQueue<Command.Convert> chunks = new LinkedBlockingQueue<>();
    private final Inboxes inboxes;
    private final Pools pools;
    private final Map<Integer, LaneWriter> writers = new HashMap<>();
    private final Shuffle shuffle;
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("worker-", 0).daemon().factory());
    private final AtomicBoolean ended = new AtomicBoolean();

    private interface Task {
        void run() throws InterruptedException;
    }

    Assignment(Command.Start start, int cores, Worker.Dialer dialer, Consumer<Event> events) {
        this.plan = start.plan();
        this.cores = cores;
        this.events = events;
        this.inboxes = new Inboxes(events);
        this.pools = new Pools(plan.id(), start.targets());
        this.shuffle = new Shuffle(start, dialer, inboxes::deliver, this::fail);
        for (LaneTarget target : start.targets()) {
            writers.put(target.lane(), new LaneWriter(plan, target, pools, inboxes.open(target.lane()), events));
        }
    }

    AttemptId id() {
        return plan.id();
    }

    void start() {
        CountDownLatch connected = new CountDownLatch(writers.size());
        writers.values().forEach(writer -> spawn(() -> writer.run(connected::countDown)));
        for (int thread = 0; thread < cores; thread++) {
            spawn(this::convertChunks);
        }
        spawn(() -> {
            shuffle.connect();
            connected.await();
            events.accept(new Event.Ready());
        });
    }

    void convert(Command.Convert chunk) {
        chunks.add(chunk);
    }

    void deliver(Slice slice) {
        inboxes.deliver(slice);
    }

    void endInput(long chunkCount) {
        inboxes.endInput(chunkCount);
    }

    void proceed(int lane) {
        requireNonNull(writers.get(lane)).proceed();
    }

    private void convertChunks() throws InterruptedException {
        ChunkConverter converter =
                new ChunkConverter(plan.columns(), plan.rules(), plan.routing(), plan.partCount(), plan.staged());
        while (true) {
            Command.Convert order = chunks.take();
            Chunk chunk = order.chunk();
            Conversion conversion = converter.convert(chunk, order.layout());
            List<Event.Unconverted> rejects = conversion.rejected().stream()
                    .map(rejected -> new Event.Unconverted(
                            rejected.recordIndex(),
                            new Reject(
                                    rejected.rejection(),
                                    chunk.cut(rejected.rejection().origin()))))
                    .toList();
            Buffers.give(chunk.bytes());
            shuffle.distribute(order, conversion.rowsByDistribution());
            events.accept(new Event.Converted(order.index(), conversion.records(), rejects));
        }
    }

    private void spawn(Task task) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (InterruptedException _) {
                // The attempt is over.
            } catch (RuntimeException | Error e) {
                fail(Failure.of(e));
            }
        });
    }

    /// Reports the first failure only: the rest are its echoes.
    private void fail(Failure failure) {
        if (ended.compareAndSet(false, true)) {
            events.accept(new Event.Failed(failure));
        }
    }

    @Override
    public void close() {
        ended.set(true);
        threads.shutdownNow();
        shuffle.close();
        // Closing a pool can wait for a server, and the caller may be a network thread.
        Thread.ofPlatform().name("worker-cleanup").daemon().start(pools::close);
    }
}
