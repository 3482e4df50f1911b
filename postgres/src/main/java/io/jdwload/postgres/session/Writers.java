package io.jdwload.postgres.session;

import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/// The server processes that write for one load, as seen from another connection.
public final class Writers {
    private static final int EXIT_WAIT_MILLIS = 5_000;

    /// A writer's wait for a lock.
    ///
    /// @param onOurselves whether the chain of waits leads back to this load, in which case it will never end
    /// @param holder who has the lock, for the user
    public record Wait(boolean onOurselves, String holder) {}

    private Writers() {}

    /// Ends any writers that an earlier attempt left behind, and waits for them to go.
    public static void terminate(Connection connection, UUID load) throws SQLException {
        Sql.execute(connection, """
                SELECT pg_terminate_backend(pid, ?::bigint) FROM pg_stat_activity
                WHERE application_name = ? AND usename = session_user AND pid <> pg_backend_pid()""", EXIT_WAIT_MILLIS, AttemptId.writerName(load));
    }

    /// The worst wait among the load's writers, if there is any.
    public static Optional<Wait> worstWait(Connection connection, UUID load) throws SQLException {
        // Locks on a page or on extending a file are held for an instant, never until a commit.
        String sql = """
                WITH RECURSIVE activity AS MATERIALIZED (
                    SELECT pid, usename, application_name, xact_start, application_name = ? AS ours,
                           wait_event_type = 'Lock' AND wait_event NOT IN ('extend', 'page', 'spectoken') AS waiting
                    FROM pg_stat_get_activity(NULL) JOIN (SELECT oid AS usesysid, rolname AS usename FROM pg_roles) r
                    USING (usesysid)),
                holders (pid) AS (
                    SELECT unnest(pg_blocking_pids(pid)) FROM activity WHERE ours AND waiting
                    UNION
                    SELECT unnest(pg_blocking_pids(pid)) FROM holders WHERE pid <> 0)
                SELECT coalesce(ours, false), %s
                FROM holders LEFT JOIN activity USING (pid)
                ORDER BY 1 DESC, waiting IS TRUE, xact_start
                LIMIT 1""".formatted(TableLocks.HOLDER);
        return Sql.first(
                connection, row -> new Wait(row.getBoolean(1), row.getString(2)), sql, AttemptId.writerName(load));
    }
}
