package io.jdwload.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresServerTest {
    private static PostgresServer server;
    private static Database database;

    @BeforeAll
    static void start() {
        server = PostgresServer.start(PostgresBinaries.ofVersion(18), Map.of("fsync", "off", "work_mem", "7MB"));
        database = server.database("postgres");
    }

    @AfterAll
    static void close() {
        server.close();
    }

    @Test
    void listensOnLoopbackOnlyWithTheSettingsAskedFor() {
        assertThat(database.text("SHOW listen_addresses")).isEqualTo("127.0.0.1");
        assertThat(database.text("SHOW server_encoding")).isEqualTo("UTF8");
        assertThat(database.text("SHOW server_version")).startsWith("18.");
        assertThat(database.text("SHOW work_mem")).isEqualTo("7MB");
    }

    @Test
    void refusesAWrongPassword() {
        String url = "jdbc:postgresql://" + server.address() + "/postgres";

        assertThatThrownBy(() -> DriverManager.getConnection(url, PostgresServer.USER, "wrong"))
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void aCrashEndsEverySessionAndARestartRecoversPreparedTransactions() throws SQLException {
        database.execute("BEGIN", "CREATE TABLE t ()", "PREPARE TRANSACTION 'in doubt'");
        try (Connection session = database.connect()) {
            server.crash();

            assertThat(session.isValid(5)).isFalse();
            assertThat(server.isRunning()).isFalse();
        }

        server.restart();

        assertThat(server.log()).contains("automatic recovery in progress");
        assertThat(database.column("SELECT gid FROM pg_prepared_xacts")).containsExactly("in doubt");
    }

    @Test
    void aServerThatCannotStartSaysWhyAndLeavesNothing() {
        Path directory = Directories.temporary("jdwload-test-");

        assertThatThrownBy(() -> PostgresServer.start(
                        PostgresBinaries.ofVersion(18), directory, "secret", Map.of("work_mem", "plenty")))
                .hasMessageContaining("invalid value for parameter \"work_mem\"");
        assertThat(directory).doesNotExist();
    }

    @Test
    void aDirectoryWithoutPostgresIsRefusedByName(@TempDir Path empty) {
        assertThatThrownBy(() -> PostgresBinaries.choose(empty)).hasMessageContaining(empty + " has no postgres");
    }
}
