package io.jdwload.transport;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import io.jdwload.core.value.ZoneSource;
import io.jdwload.proto.WorkerProto;
import java.util.function.Consumer;

/// A worker in another process.
///
/// @param compress whether what is sent to it goes through zstd
public record RemoteWorker(Address address, boolean compress) implements WorkerNode {
    @Override
    public Outlet<Command> openSession(Consumer<Event> events) {
        return new Session(events);
    }

    @Override
    public Outlet<Slice> openShuffle(AttemptId attempt, Consumer<Failure> onLoss) {
        Call<Framed<WorkerProto.Slice>, WorkerProto.ShuffleEnd> call =
                new Call<>(address, Network.SHUFFLE, _ -> {}, onLoss);
        return Outlet.of(slice -> call.send(SliceMessages.write(attempt, slice, compress)), call::close);
    }

    /// Says which worker a failure comes from.
    private Event named(Event event) {
        return event instanceof Event.Failed(Failure failure)
                ? new Event.Failed(new Failure(failure.kind(), "Worker " + address + ": " + failure.getMessage()))
                : event;
    }

    private final class Session implements Outlet<Command> {
        private final Consumer<Event> events;
        private final Call<Framed<WorkerProto.Command>, WorkerProto.Event> call;
        private volatile ZoneSource zones = ZoneSource.NONE;

        Session(Consumer<Event> events) {
            this.events = events;
            call = new Call<>(address, Network.SESSION, this::receive, this::fail);
        }

        @Override
        public void send(Command command) {
            if (command instanceof Command.Start start) {
                zones = start.plan().rules().zones();
            }
            call.send(CommandMessages.write(command, compress));
        }

        @Override
        public void close() {
            call.close();
        }

        private void receive(WorkerProto.Event message) {
            if (message.hasZoneQuestion()) {
                // The answer may take a query, for which a network thread must not wait.
                Thread.startVirtualThread(() -> answer(message.getZoneQuestion()));
            } else {
                events.accept(named(EventMessages.read(message)));
            }
        }

        private void answer(WorkerProto.ZoneQuestion question) {
            try {
                call.send(new Framed<>(RemoteZones.answer(question, zones)));
            } catch (RuntimeException e) {
                fail(Failure.of(e));
            }
        }

        private void fail(Failure failure) {
            events.accept(new Event.Failed(failure));
        }
    }
}
