package io.jdwload.postgres.session;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/// The locks that keep even a look at a table's definition waiting.
public final class TableLocks {
    /// Describes the session `pid` for the user, from the columns of `pg_stat_activity`.
    static final String HOLDER = """
            CASE WHEN coalesce(pid, 0) = 0
                 THEN 'a prepared transaction (see pg_prepared_xacts; jdwload recover settles those of jdwload)'
                 ELSE concat_ws(', ', 'process ' || pid, 'user ' || usename,
                                'application ' || nullif(application_name, ''),
                                'in its transaction for ' || date_trunc('second', now() - xact_start)) END""";

    private TableLocks() {}

    /// Who holds such a lock on the table or one of its partitions, or is ahead of us in the queue for one.
    public static Optional<String> exclusiveHolder(Connection connection, TableName table) throws SQLException {
        String sql = """
                WITH RECURSIVE tree (oid) AS (
                    SELECT to_regclass(?)::oid UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid)
                SELECT %s FROM pg_locks LEFT JOIN pg_stat_activity USING (pid)
                WHERE mode = 'AccessExclusiveLock' AND relation IN (SELECT oid FROM tree)
                  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                ORDER BY granted DESC LIMIT 1""".formatted(HOLDER);
        return Sql.first(connection, row -> row.getString(1), sql, table.quoted());
    }
}
