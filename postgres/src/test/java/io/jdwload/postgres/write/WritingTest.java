package io.jdwload.postgres.write;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.postgres.login.Sql;
import io.jdwload.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/// A database for each class of tests, whose public schema starts empty for each test.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WritingTest {
    TestDatabase database;
    Connection connection;
    Connection outsider;

    /// Has no privileges until a test grants them.
    String role;

    @BeforeAll
    void createDatabase() throws SQLException {
        database = TestDatabase.create();
        role = "loader_" + database.name();
        connection = database.connect();
        outsider = database.connect();
        execute("CREATE ROLE " + role, "CREATE SCHEMA jdwload");
    }

    @BeforeEach
    void emptySchema() throws SQLException {
        for (Connection each : List.of(connection, outsider)) {
            each.setAutoCommit(false);
            each.rollback();
            each.setAutoCommit(true);
            Sql.execute(each, "RESET ROLE; SET lock_timeout = '20s'");
        }
        execute("DROP SCHEMA public CASCADE", "CREATE SCHEMA public", "GRANT USAGE ON SCHEMA public TO PUBLIC");
    }

    @AfterAll
    void dropDatabase() throws SQLException {
        connection.close();
        outsider.close();
        database.close();
    }

    Load load(String table) throws SQLException {
        return new Load(connection, table);
    }

    void execute(String... statements) throws SQLException {
        Sql.execute(connection, String.join("; ", statements));
    }

    /// Creates a row trigger on table `t`.
    void trigger(String when, String body) throws SQLException {
        execute(
                "CREATE FUNCTION react() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN " + body + " END$$",
                "CREATE TRIGGER react " + when + " ON t FOR EACH ROW EXECUTE FUNCTION react()");
    }

    /// A foreign server, `self`, that leads back to this database.
    void createServerSelf() throws SQLException {
        execute(
                "CREATE EXTENSION postgres_fdw",
                "CREATE SERVER self FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '%s', port '%d', dbname '%s')"
                        .formatted(database.host(), database.port(), database.name()),
                "CREATE USER MAPPING FOR CURRENT_USER SERVER self OPTIONS (user '%s', password '%s')"
                        .formatted(database.user(), database.password()));
    }

    /// Each row as a record of [Load]'s, in order.
    List<String> rows(String table) throws SQLException {
        return query("SELECT * FROM " + table).stream().sorted().toList();
    }

    List<String> query(String sql) throws SQLException {
        return Sql.list(
                connection,
                row -> {
                    var record = new StringJoiner("|");
                    for (int index = 1; index <= row.getMetaData().getColumnCount(); index++) {
                        record.add(requireNonNullElse(row.getString(index), ""));
                    }
                    return record.toString();
                },
                sql);
    }

    long number(String sql) throws SQLException {
        return Sql.one(connection, row -> row.getLong(1), sql);
    }

    static List<String> records(int count, IntFunction<String> record) {
        return IntStream.rangeClosed(1, count).mapToObj(record).toList();
    }

    /// Enough records of a number and a text to count as a large load.
    static List<String> largeLoad() {
        return records(5_000, id -> id + "|" + id + "x".repeat(1_000));
    }

    static void assertFails(ThrowingCallable load, Failure.Kind kind, String... words) {
        assertThatThrownBy(load).isInstanceOfSatisfying(Failure.class, failure -> {
            assertThat(failure.kind()).isEqualTo(kind);
            assertThat(List.of(words)).allSatisfy(word -> assertThat(failure).hasMessageContaining(word));
        });
    }
}
