package io.jdwload.core.protocol;

import java.util.function.Consumer;

/// The sending end of a stream of messages, safe for several threads.
///
/// Sending never waits: the coordinator's window bounds what is under way, so a stalled receiver cannot block a sender.
public interface Outlet<T> extends AutoCloseable {
    static <T> Outlet<T> of(Consumer<T> send, Runnable close) {
        return new Outlet<>() {
            @Override
            public void send(T message) {
                send.accept(message);
            }

            @Override
            public void close() {
                close.run();
            }
        };
    }

    /// Sends a message, and with it the ownership of any array from [Buffers] that it holds.
    void send(T message);

    @Override
    void close();
}
