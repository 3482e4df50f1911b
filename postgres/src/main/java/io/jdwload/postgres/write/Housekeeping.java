package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// What a table needs once a load has committed. Each call wants a connection in autocommit.
public final class Housekeeping {
    // The server's defaults for autovacuum_analyze_threshold and autovacuum_analyze_scale_factor.
    private static final long MATERIAL_ROWS = 50;
    private static final double MATERIAL_FRACTION = 0.1;

    private static final int QUICK_STATISTICS_TARGET = 10;

    private Housekeeping() {}

    /// Moves the sequences of the loaded serial and identity columns past the values in the table, never
    /// backwards.
    ///
    /// @return the columns whose sequence may lag, because the role may not set it or may not read the table
    public static List<String> advanceSequences(Connection connection, TableName table, List<String> loadedColumns)
            throws SQLException {
        List<String> lagging = new ArrayList<>();
        for (ColumnSequence sequence : ColumnSequence.of(connection, table, loadedColumns)) {
            if (sequence.permitted()) {
                sequence.advance(connection);
            } else {
                lagging.add(sequence.column());
            }
        }
        return lagging;
    }

    /// Gathers statistics when `changedRows` is a material part of the table, unless that means waiting for a
    /// lock. The server passes over a table that the role may not analyze. One with foreign partitions is left
    /// alone, because sampling it can read every remote row.
    public static void analyzeIfChanged(Connection connection, TableName table, long changedRows) throws SQLException {
        if (changedRows <= MATERIAL_ROWS) {
            return;
        }
        // SKIP_LOCKED would still wait for partitions and indexes.
        Sql.execute(connection, "BEGIN; SET LOCAL lock_timeout = 1");
        try {
            TableTraits traits = TableTraits.inspect(connection, table);
            if (traits.isLocal() && changedRows > MATERIAL_ROWS + MATERIAL_FRACTION * traits.estimatedRows()) {
                analyze(connection, table);
            }
        } catch (SQLException e) {
            if (!Savepoints.isLockTaken(e)) {
                throw e;
            }
        } finally {
            Sql.execute(connection, "COMMIT");
        }
    }

    /// A full sample takes seconds on a wide table, so where autovacuum will follow, a small one serves until then.
    /// Naming the columns keeps ANALYZE from clearing the count of changes that autovacuum goes by.
    private static void analyze(Connection connection, TableName table) throws SQLException {
        List<String> columns = Sql.list(connection, row -> row.getString(1), """
                SELECT attname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
                WHERE c.oid = ?::text::regclass AND relkind = 'r' AND current_setting('autovacuum')::bool
                  AND NOT EXISTS (SELECT FROM unnest(reloptions) AS option WHERE option ~ '^autovacuum_(enabled|analyze)')""", table.quoted());
        Sql.execute(
                connection,
                columns.isEmpty()
                        ? "ANALYZE " + table.quoted()
                        : "SET LOCAL default_statistics_target = %d; ANALYZE %s (%s)"
                                .formatted(QUICK_STATISTICS_TARGET, table.quoted(), SqlText.names(columns)));
    }
}
