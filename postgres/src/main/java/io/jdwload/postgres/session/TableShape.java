package io.jdwload.postgres.session;

import io.jdwload.core.Failure;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/// A digest of what converted rows depend on: a table's columns, and the bounds and addresses of its foreign
/// partitions.
///
/// Binary COPY would misread rows made for another shape, so a load compares it before every commit. Reading it takes
/// no lock on the table, and so cannot wait for the load's own writers.
public final class TableShape {
    private TableShape() {}

    public static String read(Connection connection, TableName table) throws SQLException {
        return Sql.one(connection, row -> row.getString(1), """
                WITH RECURSIVE root AS (
                    SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                    WHERE n.nspname = ? AND c.relname = ?),
                tree (oid) AS (
                    SELECT oid FROM root UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid)
                SELECT encode(sha256(convert_to(concat(
                    ARRAY(SELECT (attrelid, attname, atttypid, atttypmod) FROM pg_attribute JOIN root ON attrelid = root.oid
                          WHERE attnum > 0 AND NOT attisdropped ORDER BY attnum),
                    ARRAY(SELECT (c.oid, c.relpartbound, t.ftoptions, s.srvoptions)
                          FROM tree JOIN pg_class c USING (oid) JOIN pg_foreign_table t ON t.ftrelid = c.oid
                          JOIN pg_foreign_server s ON s.oid = t.ftserver ORDER BY c.oid)), 'UTF8')), 'hex')""", table.schema(), table.name());
    }

    /// Fails unless the table still has the shape that was read when the load began.
    public static void check(Connection connection, TableName table, String expected) throws SQLException {
        if (!read(connection, table).equals(expected)) {
            throw Failure.failed("The columns or partitions of " + table + " changed during the load."
                    + " Let the load end before altering the table.");
        }
    }
}
