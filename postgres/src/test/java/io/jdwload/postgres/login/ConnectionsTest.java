package io.jdwload.postgres.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionsTest {
    private static TestDatabase database;
    private static Login login;

    @BeforeAll
    static void createDatabase() {
        database = TestDatabase.create();
        login = TestLogins.newRole(database).control();
    }

    @AfterAll
    static void dropDatabase() {
        database.close();
    }

    @Test
    void sqlWithoutParametersReachesTheServerUntouched() throws SQLException {
        String sql = "SELECT current_query() WHERE '{\"a\": 1}'::jsonb ? 'a' AND '{fn now()}' <> '??'";
        try (Connection connection = Connections.open(login, "test")) {
            assertThat(Sql.<String>one(connection, row -> row.getString(1), sql))
                    .isEqualTo(sql);
        }
    }

    @Test
    void statementsTakeParametersAndLeaveNothingPreparedForAPoolerToLose() throws SQLException {
        try (Connection connection = Connections.open(login, "test")) {
            Sql.execute(connection, "CREATE TEMPORARY TABLE t (n int, note text)");
            for (int count = 1; count <= 10; count++) {
                assertThat(Sql.update(connection, "INSERT INTO t SELECT generate_series(1, ?), ?", count, null))
                        .isEqualTo(count);
            }

            assertThat(Sql.list(connection, row -> row.getInt(1), "SELECT n FROM t WHERE n > ?", 8))
                    .containsExactly(9, 9, 10);
            assertThat(Sql.first(connection, row -> row.getString(1), "SELECT name FROM pg_prepared_statements"))
                    .isEmpty();
        }
    }

    @Test
    void aLoginWithoutAPasswordDoesNotBorrowThisHostsPasswordFile(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("pgpass"), "*:*:*:*:" + database.password());
        System.setProperty("org.postgresql.pgpassfile", file.toString());
        try {
            assertThat(failureToOpen(login.address(), login.database(), database.user(), null))
                    .hasMessageContainingAll("wants a password", "PGPASSWORD");
        } finally {
            System.clearProperty("org.postgresql.pgpassfile");
        }
    }

    @Test
    void aRunningStatementCanBeCancelled() throws SQLException {
        try (Connection connection = Connections.open(login, "test");
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);

            assertThatThrownBy(() -> statement.execute("SELECT pg_sleep(60)"))
                    .hasFieldOrPropertyWithValue("SQLState", "57014");
        }
    }

    @Test
    void aHostCannotCarryDriverOptions() {
        Login crafted = new Login(new Address("127.0.0.1/db?ssl=false&", 1), "db", "ann", null, "prefer", null);

        assertThatThrownBy(() -> Connections.dataSource(crafted, "test")).hasMessageContaining("is not a host name");
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        assertThat(failureToOpen(login.address(), login.database(), login.user(), "hunter2"))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.FAILED)
                .hasMessageContainingAll(login.address().toString(), login.user(), "password is wrong")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anUnknownDatabaseIsNamed() {
        assertThat(failureToOpen(login.address(), "no such/db?", login.user(), login.password()))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.FAILED)
                .hasMessageContainingAll("no such/db?", "does not exist");
    }

    @Test
    void aServerThatHangsUpIsWorthAnotherTry() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Thread.ofVirtual().start(() -> hangUp(server));
            Address address = new Address("127.0.0.1", server.getLocalPort());

            assertThat(failureToOpen(address, "db", "ann", null))
                    .hasFieldOrPropertyWithValue("kind", Failure.Kind.TRANSIENT)
                    .hasMessageContaining("Cannot reach " + address);
        }
    }

    @Test
    void tooManyConnectionsAreWorthAnotherTry() {
        Login limited = TestLogins.newRole(database).control();
        database.execute("ALTER ROLE " + limited.user() + " CONNECTION LIMIT 0");

        assertThat(failureToOpen(limited.address(), limited.database(), limited.user(), limited.password()))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.TRANSIENT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT pg_terminate_backend(pg_backend_pid())                | TRANSIENT | false | Lost the connection
            DO 'BEGIN RAISE deadlock_detected; END'                      | TRANSIENT | false | run the load again
            DO 'BEGIN RAISE serialization_failure; END'                  | TRANSIENT | false | run the load again
            DO 'BEGIN RAISE disk_full; END'                              | FAILED    | false | Free some disk space
            TABLE pg_authid                                              | FAILED    | false | grant the privilege
            SELECT 1 / 0                                                 | FAILED    | true  | division by zero
            DO 'BEGIN RAISE ''no Mondays''; END'                         | FAILED    | true  | no Mondays
            CREATE TEMP TABLE t (n int NOT NULL); INSERT INTO t VALUES (NULL) | FAILED | true | not-null
            CREATE TEMP TABLE t (v text UNIQUE); INSERT INTO t SELECT string_agg(md5(n::text), '') FROM generate_series(1, 300) n | FAILED | true | index row
            """)
    void eachErrorSaysWhetherToRetryOrToBlameARow(String sql, Failure.Kind kind, boolean refusesRow, String words)
            throws SQLException {
        try (Connection connection = Connections.open(login, "test")) {
            SQLException error = catchThrowableOfType(SQLException.class, () -> Sql.execute(connection, sql));

            assertThat(SqlFailures.refusesRow(error)).isEqualTo(refusesRow);
            assertThat(SqlFailures.of(error, login))
                    .hasFieldOrPropertyWithValue("kind", kind)
                    .hasMessageContainingAll(login.address().toString(), words);
        }
    }

    private static Failure failureToOpen(Address address, String name, String user, @Nullable String password) {
        Login wrong = new Login(address, name, user, password, "disable", null);
        return catchThrowableOfType(
                Failure.class, () -> Connections.open(wrong, "test").close());
    }

    private static void hangUp(ServerSocket server) {
        try {
            server.accept().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
