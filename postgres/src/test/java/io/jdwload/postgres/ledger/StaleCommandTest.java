package io.jdwload.postgres.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.login.Sql;
import io.jdwload.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/// A command can lose its turn at a table without knowing, and wake up after another has taken the load over.
class StaleCommandTest {
    private final UUID load = UUID.randomUUID();

    @Test
    void itLeavesTheTransactionsOfLaterAttemptsPrepared() throws SQLException {
        try (TestDatabase database = TestDatabase.create();
                Connection connection = database.connect()) {
            database.execute("CREATE TABLE t (attempt int)");
            for (int attempt : List.of(1, 2, 10)) {
                Sql.execute(connection, "BEGIN; INSERT INTO t VALUES (" + attempt + ")");
                PreparedLanes.prepare(connection, new AttemptId(load, attempt), 0);
            }

            PreparedLanes.resolve(connection, new AttemptId(load, 3), 1);

            assertThat(database.column("SELECT attempt FROM t")).containsExactly("1");
            assertThat(database.column("SELECT gid FROM pg_prepared_xacts WHERE database = current_database()"))
                    .containsExactly("jdwload_" + load + "_10_0");
        }
    }

    @Test
    void itCanNeitherDecideNorCloseTheLoad() throws SQLException {
        try (TestDatabase database = TestDatabase.create();
                Connection connection = database.connect()) {
            LedgerSchema.ensure(connection);
            var subject = new LoadEntry.Subject(1, "t", "append", false, List.of(), List.of(), "", "", "");
            LoadLog.add(connection, load, subject, "t.bad", List.of(), false, LoadEntry.Buckets.NONE);
            var stale = new AttemptId(
                    load, LoadLog.nextAttempt(connection, load).standing().attempt());
            LoadEntry takenOver = LoadLog.nextAttempt(connection, load);

            assertThat(LoadLog.decide(connection, stale)).isFalse();
            assertThat(LoadLog.setState(connection, stale, LoadEntry.State.FAILED, new LoadEntry.Totals(1, 1, 0)))
                    .isFalse();
            assertThat(LoadLog.find(connection, load)).contains(takenOver);
        }
    }
}
