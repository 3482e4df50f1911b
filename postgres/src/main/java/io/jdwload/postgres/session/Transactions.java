package io.jdwload.postgres.session;

import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/// Opens transactions whose behaviour does not depend on a server's or a role's defaults.
///
/// Every setting is local to the transaction, so none is lost or leaked through a connection pooler.
public final class Transactions {
    private static final String SETTINGS = """
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            SET LOCAL statement_timeout = 0;
            SET LOCAL lock_timeout = 0;
            SET LOCAL idle_in_transaction_session_timeout = 0;
            SET LOCAL tcp_keepalives_idle = 30;
            SET LOCAL tcp_keepalives_interval = 10;
            SET LOCAL tcp_keepalives_count = 3;
            SELECT set_config('transaction_timeout', '0', true)
            WHERE current_setting('transaction_timeout', true) IS NOT NULL;
            SELECT set_config('synchronous_commit', 'on', true)
            WHERE current_setting('synchronous_commit') IN ('off', 'local')""";

    public interface Work<T> {
        T run() throws SQLException;
    }

    private Transactions() {}

    /// Begins a transaction that may run long, and is durable once committed.
    public static void begin(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        Sql.execute(connection, SETTINGS);
    }

    /// Begins one in which the server reads times without an offset in `timeZone`, unless that is empty.
    public static void begin(Connection connection, String timeZone) throws SQLException {
        begin(connection);
        if (!timeZone.isEmpty()) {
            Sql.execute(connection, "SELECT set_config('TimeZone', ?, true)", timeZone);
        }
    }

    /// Runs `work` in a transaction of its own, and leaves the connection in autocommit.
    public static <T> T run(Connection connection, Work<T> work) throws SQLException {
        T result;
        try {
            begin(connection);
            result = work.run();
        } catch (SQLException | RuntimeException e) {
            if (!connection.isClosed()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            throw e;
        }
        connection.setAutoCommit(true); // Leaving manual mode commits.
        return result;
    }

    /// Runs one statement durably, and gives its row count.
    public static long update(Connection connection, String sql, Object... parameters) throws SQLException {
        return run(connection, () -> Sql.update(connection, sql, parameters));
    }
}
