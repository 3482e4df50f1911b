package io.jdwload.postgres.ledger;

import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// The prepared transactions of two-phase commit, named `jdwload_LOAD_ATTEMPT_LANE`.
///
/// These statements take no parameters, and the names spliced into them hold only a UUID and numbers.
public final class PreparedLanes {
    private PreparedLanes() {}

    /// Prepares the connection's transaction.
    public static void prepare(Connection connection, AttemptId attempt, int lane) throws SQLException {
        Sql.execute(connection, "PREPARE TRANSACTION '" + prefix(attempt) + lane + "'");
    }

    /// Commits what the attempt `decided` prepared in this database, rolls back what the load's other attempts did, and
    /// says how many transactions that was.
    public static int resolve(Connection connection, AttemptId decided) throws SQLException {
        List<String> names = Sql.list(
                connection,
                row -> row.getString(1),
                "SELECT gid FROM pg_prepared_xacts WHERE database = current_database() AND gid ~ ?",
                "^jdwload_" + decided.load() + "_[0-9]+_[0-9]+$");
        for (String name : names) {
            String verb = name.startsWith(prefix(decided)) ? "COMMIT" : "ROLLBACK";
            Sql.execute(connection, verb + " PREPARED '" + name + "'");
        }
        return names.size();
    }

    private static String prefix(AttemptId attempt) {
        return "jdwload_" + attempt.load() + "_" + attempt.number() + "_";
    }
}
