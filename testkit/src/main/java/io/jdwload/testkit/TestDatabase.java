package io.jdwload.testkit;

import io.jdwload.sandbox.Database;
import io.jdwload.sandbox.PostgresBinaries;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.sandbox.Sql;
import java.util.concurrent.atomic.AtomicInteger;

/// A fresh, empty database on a real server, dropped by [#close].
///
/// The system property `jdwload.pg` picks the server's major version.
public final class TestDatabase extends Database implements AutoCloseable {
    private static final AtomicInteger CREATED = new AtomicInteger();

    private TestDatabase(PostgresServer server, String name) {
        super(server, name);
    }

    public static TestDatabase create() {
        return create(0);
    }

    /// Databases with different indexes are on different servers.
    public static TestDatabase create(int serverIndex) {
        PostgresServer server = SharedServers.get(serverIndex);
        String name = "test_" + CREATED.incrementAndGet();
        server.database("postgres").execute("CREATE DATABASE " + Sql.identifier(name) + " STRATEGY file_copy");
        return new TestDatabase(server, name);
    }

    /// The PostgreSQL under test, for a test that starts a server of its own.
    public static PostgresBinaries binaries() {
        return SharedServers.binaries();
    }

    @Override
    public void close() {
        if (!server().isRunning()) {
            return;
        }
        // FORCE ends sessions, but not prepared transactions.
        execute(column("SELECT format('ROLLBACK PREPARED %L', gid) FROM pg_prepared_xacts"
                        + " WHERE database = current_database()")
                .toArray(String[]::new));
        server().database("postgres").execute("DROP DATABASE " + Sql.identifier(name()) + " WITH (FORCE)");
    }
}
