package io.jdwload.worker;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Serves attempts, inside the command or as a long-running node.
public final class Worker implements WorkerNode {
    /// Reaches another worker.
    public interface Dialer {
        WorkerNode dial(Address address, boolean compress);
    }

    private final List<Address> serves;
    private final Dialer dialer;
    private final int cores = Runtime.getRuntime().availableProcessors();
    private final Map<AttemptId, Assignment> assignments = new ConcurrentHashMap<>();

    private Worker(List<Address> serves, Dialer dialer) {
        this.serves = List.copyOf(serves);
        this.dialer = dialer;
    }

    /// The only worker of a load, writing wherever its own command tells it to.
    public static Worker embedded() {
        return new Worker(List.of(), (address, _) -> {
            throw new IllegalStateException("An embedded worker has no peers, yet was sent to " + address);
        });
    }

    /// A worker for remote clients, which connects to no database server but those it `serves`.
    public static Worker standalone(List<Address> serves, Dialer dialer) {
        if (serves.isEmpty()) {
            throw new IllegalArgumentException("A standalone worker must serve at least one server");
        }
        return new Worker(serves, dialer);
    }

    @Override
    public Outlet<Command> openSession(Consumer<Event> events) {
        events.accept(new Event.Hello(cores, serves));
        return new Session(events);
    }

    @Override
    public Outlet<Slice> openShuffle(AttemptId attempt, Consumer<Failure> onLoss) {
        // No slice is sent before every worker is ready, so an unknown attempt is one that has ended.
        Consumer<Slice> deliver =
                slice -> Optional.ofNullable(assignments.get(attempt)).ifPresent(running -> running.deliver(slice));
        return Outlet.of(deliver, () -> {});
    }

    private final class Session implements Outlet<Command> {
        private final Consumer<Event> events;
        private volatile @Nullable Assignment assignment;

        Session(Consumer<Event> events) {
            this.events = events;
        }

        @Override
        public void send(Command command) {
            switch (command) {
                case Command.Start start -> start(start);
                case Command.Convert convert -> requireNonNull(assignment).convert(convert);
                case Command.EndOfInput(long chunkCount) ->
                    requireNonNull(assignment).endInput(chunkCount);
                case Command.Proceed(int lane) -> requireNonNull(assignment).proceed(lane);
            }
        }

        private void start(Command.Start start) {
            for (LaneTarget target : start.targets()) {
                Address server = target.distribution().login().address();
                if (!serves.isEmpty() && !serves.contains(server)) {
                    events.accept(new Event.Failed(Failure.failed(
                            "The worker does not serve " + server + ". Add it to the worker's --serves.")));
                    return;
                }
            }
            Assignment started = new Assignment(start, cores, dialer, events);
            if (assignments.putIfAbsent(start.plan().id(), started) != null) {
                events.accept(new Event.Failed(
                        Failure.wrongCall("One worker is listed twice under different names. Correct --workers.")));
                return;
            }
            assignment = started;
            started.start();
        }

        @Override
        public void close() {
            Assignment started = assignment;
            if (started != null) {
                assignments.remove(started.id(), started);
                started.close();
            }
        }
    }
}
