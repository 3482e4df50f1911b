package io.jdwload.cli;

import io.jdwload.sandbox.Loopback;
import io.jdwload.sandbox.PostgresServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// A loopback proxy in front of one PostgreSQL server. It shows a [Trap] each request before the server gets it.
final class Wiretap implements AutoCloseable {
    /// Runs on the connection's own thread, so it stalls that connection for as long as it takes. Afterwards the
    /// request and its reply go their way, unless it has cut the wire.
    interface Trap {
        Trap NONE = _ -> {};

        void see(Wire wire) throws IOException, InterruptedException;
    }

    private final PostgresServer server;
    private final ServerSocket listener;
    private final Set<Wire> wires = ConcurrentHashMap.newKeySet();
    private volatile Trap trap = Trap.NONE;

    Wiretap(PostgresServer server) throws IOException {
        this.server = server;
        listener = new ServerSocket(Loopback.freePort(), 0, InetAddress.ofLiteral(Loopback.HOST));
        Thread.startVirtualThread(this::accept);
    }

    PostgresServer server() {
        return server;
    }

    int port() {
        return listener.getLocalPort();
    }

    String address() {
        return Loopback.HOST + ":" + port();
    }

    void set(Trap next) {
        trap = next;
    }

    void cutAll() {
        wires.forEach(Wire::cut);
    }

    private void accept() {
        try {
            while (true) {
                Wire wire = new Wire(listener.accept(), this);
                wires.add(wire);
                Thread.startVirtualThread(() -> {
                    wire.carry(request -> trap.see(request));
                    wires.remove(wire);
                });
            }
        } catch (IOException _) {
            // The listener is closed.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cutAll();
    }
}
