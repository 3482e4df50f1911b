package io.jdwload.postgres.login;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;

/// Sockets that write through [ZonelessStartup], and notice a vanished host in about a minute rather than the usual
/// two hours. Public only because the driver creates it by name, and then asks only for unconnected sockets.
public final class PlainSockets extends SocketFactory {
    private static final int IDLE_SECONDS_BEFORE_PROBING = 30;
    private static final int SECONDS_BETWEEN_PROBES = 10;
    private static final int UNANSWERED_PROBES = 3;

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = new Socket() {
            @Override
            public OutputStream getOutputStream() throws IOException {
                return new ZonelessStartup(super.getOutputStream());
            }
        };
        if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, IDLE_SECONDS_BEFORE_PROBING);
            socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, SECONDS_BETWEEN_PROBES);
            socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, UNANSWERED_PROBES);
        }
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }
}
