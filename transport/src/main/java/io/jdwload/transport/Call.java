package io.jdwload.transport;

import static java.util.Objects.requireNonNullElse;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.util.function.Consumer;

/// One stream to a worker, on a connection of its own. Any end that we did not ask for is a loss.
final class Call<Q, R> {
    private final ManagedChannel channel;
    private final ClientCall<Q, R> call;
    private volatile boolean closed;

    Call(Address worker, MethodDescriptor<Q, R> method, Consumer<R> onReply, Consumer<Failure> onLoss) {
        channel = Network.connect(worker);
        call = channel.newCall(method, CallOptions.DEFAULT);
        call.start(
                new ClientCall.Listener<>() {
                    private boolean answered;

                    @Override
                    public void onMessage(R reply) {
                        answered = true;
                        onReply.accept(reply);
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        if (!closed) {
                            onLoss.accept(loss(worker, status, answered));
                        }
                    }
                },
                new Metadata());
        call.request(Integer.MAX_VALUE);
    }

    synchronized void send(Q request) {
        if (!closed) {
            call.sendMessage(request);
        }
    }

    synchronized void close() {
        closed = true;
        call.cancel("The attempt is over", null);
        channel.shutdown();
    }

    private static Failure loss(Address worker, Status status, boolean answered) {
        Throwable cause = status.getCause();
        String reason = cause != null && cause.getMessage() != null ? cause.getMessage() : status.getDescription();
        if (cause instanceof ConnectException) {
            reason = "nothing accepts connections there";
        } else if (cause instanceof UnresolvedAddressException) {
            reason = "the host name is unknown";
        }
        return new Failure(
                Failure.Kind.TRANSIENT,
                "%s worker %s: %s. Check the address, and that jdwload worker is running there."
                        .formatted(
                                answered ? "Lost" : "Cannot reach",
                                worker,
                                requireNonNullElse(reason, status.getCode())),
                cause);
    }
}
