package io.jdwload.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/// The only address that anything here listens on.
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    // Below the range that systems give to outgoing connections, so a port stays free while its server is down.
    private static final int FIRST_PORT = 15_000;
    private static final int END_PORT = 32_768;
    private static final int MAX_TRIES = 200;
    private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

    private Loopback() {}

    /// A port that nothing listens on, and that this JVM has not handed out before.
    public static int freePort() {
        return ThreadLocalRandom.current()
                .ints(MAX_TRIES, FIRST_PORT, END_PORT)
                .filter(port -> HANDED_OUT.add(port) && isFree(port))
                .findFirst()
                .orElseThrow(() -> new SandboxException("Cannot find a free port on " + HOST + "."));
    }

    static String address(int port) {
        return HOST + ":" + port;
    }

    private static boolean isFree(int port) {
        try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral(HOST))) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
