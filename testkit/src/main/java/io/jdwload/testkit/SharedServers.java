package io.jdwload.testkit;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.PostgresBinaries;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.sandbox.Sql;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The servers that all the tests of one JVM share: each starts on first use, and all stop when the JVM exits.
final class SharedServers {
    // One password, so that PGPASSWORD opens a control server and its shards.
    private static final String PASSWORD = PostgresServer.newPassword();
    private static final Map<Integer, PostgresServer> SERVERS = new HashMap<>();
    private static @Nullable PostgresBinaries binaries;

    private SharedServers() {}

    static synchronized PostgresBinaries binaries() {
        if (binaries == null) {
            String version = System.getProperty("jdwload.pg", "");
            binaries = version.isEmpty()
                    ? PostgresBinaries.choose(null)
                    : PostgresBinaries.ofVersion(Integer.parseInt(version));
        }
        return binaries;
    }

    static synchronized PostgresServer get(int index) {
        PostgresServer server = SERVERS.computeIfAbsent(index, _ -> start());
        // A test that crashed the server and then failed must not take the later tests with it.
        if (!server.isRunning()) {
            server.restart();
        }
        return server;
    }

    private static PostgresServer start() {
        Path directory = Directories.temporary("jdwload-test-");
        PostgresServer server = PostgresServer.start(binaries(), directory, PASSWORD, PostgresServer.NO_FSYNC);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.database("postgres").execute("ALTER ROLE CURRENT_USER PASSWORD " + Sql.literal(CheapScram.of(PASSWORD)));
        return server;
    }
}
