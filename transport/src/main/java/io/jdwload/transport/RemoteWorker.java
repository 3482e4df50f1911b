package io.jdwload.transport;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import io.jdwload.proto.WorkerProto;
import java.util.function.Consumer;

/// A worker in another process.
///
/// @param compress whether what is sent to it goes through zstd
public record RemoteWorker(Address address, boolean compress) implements WorkerNode {
    @Override
    public Outlet<Command> openSession(Consumer<Event> events) {
        Call<Framed<WorkerProto.Command>, WorkerProto.Event> call = new Call<>(
                address,
                Network.SESSION,
                message -> events.accept(named(EventMessages.read(message))),
                failure -> events.accept(new Event.Failed(failure)));
        return Outlet.of(command -> call.send(CommandMessages.write(command, compress)), call::close);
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
}
