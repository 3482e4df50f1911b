package io.jdwload.transport;

import static java.util.Objects.requireNonNullElse;

import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import io.jdwload.proto.WorkerProto;
import io.jdwload.proto.WorkerServiceGrpc;
import java.io.IOException;
import java.util.function.Consumer;

/// Offers a worker to coordinators and to other workers.
public final class WorkerServer implements AutoCloseable {
    private final Server server;

    public WorkerServer(Address listen, WorkerNode worker) {
        server = Network.listen(listen)
                .addService(ServerServiceDefinition.builder(WorkerServiceGrpc.SERVICE_NAME)
                        .addMethod(Network.SESSION, (call, _) -> session(call, worker))
                        .addMethod(Network.SHUFFLE, (call, _) -> shuffle(call, worker))
                        .build())
                .build();
        try {
            server.start();
        } catch (IOException e) {
            String reason = requireNonNullElse(e.getCause(), e).getMessage();
            throw Failure.failed(
                    "Cannot listen on " + listen + ": " + reason + ". Give --listen a free port on this host.");
        }
    }

    public int port() {
        return server.getPort();
    }

    public void awaitTermination() throws InterruptedException {
        server.awaitTermination();
    }

    @Override
    public void close() {
        server.shutdownNow();
    }

    private static ServerCall.Listener<Framed<WorkerProto.Command>> session(
            ServerCall<Framed<WorkerProto.Command>, WorkerProto.Event> call, WorkerNode worker) {
        call.sendHeaders(new Metadata());
        Consumer<WorkerProto.Event> send = message -> {
            synchronized (call) {
                call.sendMessage(message);
            }
        };
        Consumer<Event> events = event -> send.accept(EventMessages.write(event));
        RemoteZones zones = new RemoteZones(send);
        Outlet<Command> session = worker.openSession(events);
        Consumer<Framed<WorkerProto.Command>> deliver = framed -> {
            if (framed.message().hasZoneAnswer()) {
                zones.accept(framed.message().getZoneAnswer());
            } else {
                session.send(CommandMessages.read(framed, zones));
            }
        };
        return new Receiver<>(
                call, Outlet.of(deliver, session::close), failure -> events.accept(new Event.Failed(failure)));
    }

    private static ServerCall.Listener<Framed<WorkerProto.Slice>> shuffle(
            ServerCall<Framed<WorkerProto.Slice>, WorkerProto.ShuffleEnd> call, WorkerNode worker) {
        Consumer<Failure> refuse =
                failure -> call.close(Status.ABORTED.withDescription(failure.getMessage()), new Metadata());
        Consumer<Framed<WorkerProto.Slice>> deliver = message -> {
            try (Outlet<Slice> inbox =
                    worker.openShuffle(PlanMessages.read(message.message().getAttempt()), refuse)) {
                inbox.send(SliceMessages.read(message));
            }
        };
        return new Receiver<>(call, Outlet.of(deliver, () -> {}), refuse);
    }

    /// Passes a stream's messages on until one fails, and closes the receiver however the stream ends.
    private static final class Receiver<M> extends ServerCall.Listener<M> {
        private final Outlet<M> receiver;
        private final Consumer<Failure> onFailure;
        private boolean failed;

        Receiver(ServerCall<M, ?> call, Outlet<M> receiver, Consumer<Failure> onFailure) {
            this.receiver = receiver;
            this.onFailure = onFailure;
            call.request(Integer.MAX_VALUE);
        }

        @Override
        public void onMessage(M message) {
            try {
                if (!failed) {
                    receiver.send(message);
                }
            } catch (RuntimeException e) {
                failed = true;
                onFailure.accept(Failure.of(e));
            }
        }

        @Override
        public void onHalfClose() {
            receiver.close();
        }

        @Override
        public void onCancel() {
            receiver.close();
        }

        @Override
        public void onComplete() {
            receiver.close();
        }
    }
}
