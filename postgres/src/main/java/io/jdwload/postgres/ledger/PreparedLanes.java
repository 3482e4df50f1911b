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
    private static final String BUSY = "55000";
    private static final String GONE = "42704";

    private PreparedLanes() {}

    /// Prepares the connection's transaction.
    public static void prepare(Connection connection, AttemptId attempt, int lane) throws SQLException {
        Sql.execute(connection, "PREPARE TRANSACTION '" + prefix(attempt) + lane + "'");
    }

    /// Commits what the attempt numbered `decided` prepared in this database, rolls back what the load's other attempts
    /// did, and says how many transactions that was. Attempts after `own` belong to a command that has taken the
    /// load over, and may be decided by now, so they are left alone.
    public static int resolve(Connection connection, AttemptId own, int decided) throws SQLException {
        String sql = """
                SELECT gid FROM pg_prepared_xacts
                WHERE database = current_database() AND substring(gid FROM ?)::numeric <= ?""";
        String attemptInName = "^jdwload_" + own.load() + "_([0-9]+)_[0-9]+$";
        List<String> names = Sql.list(connection, row -> row.getString(1), sql, attemptInName, own.number());
        String committing = prefix(new AttemptId(own.load(), decided));
        for (String name : names) {
            end(connection, name.startsWith(committing) ? "COMMIT" : "ROLLBACK", name);
        }
        return names.size();
    }

    /// Another session may be ending the same transaction, and then the same way: that of a command that has died, or
    /// one of ours that reaches this database by another name.
    private static void end(Connection connection, String verb, String name) throws SQLException {
        try {
            Sql.execute(connection, verb + " PREPARED '" + name + "'");
        } catch (SQLException e) {
            if (!BUSY.equals(e.getSQLState()) && !GONE.equals(e.getSQLState())) {
                throw e;
            }
        }
    }

    private static String prefix(AttemptId attempt) {
        return "jdwload_" + attempt.load() + "_" + attempt.number() + "_";
    }
}
