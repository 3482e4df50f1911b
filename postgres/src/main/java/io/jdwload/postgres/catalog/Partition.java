package io.jdwload.postgres.catalog;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A node of a partition tree. Only those on the way to a foreign table have their children listed.
///
/// @param bound `FOR VALUES ...` or `DEFAULT`
/// @param constraint the condition that its rows meet, its ancestors' included
/// @param strategy `h`, `r` or `l` if it is partitioned itself
record Partition(
        long parentOid,
        long oid,
        TableName name,
        String bound,
        String constraint,
        String strategy,
        List<Key> keys,
        @Nullable ForeignTable foreign) {

    /// One part of a partition key.
    ///
    /// @param column empty for an expression
    /// @param operatorClass empty unless it is built in
    /// @param equalAsBytes whether texts are equal just when their UTF-8 is
    /// @param orderedAsBytes whether they also sort as their UTF-8 does
    record Key(String column, String operatorClass, boolean equalAsBytes, boolean orderedAsBytes) {}

    // The second setting makes float bounds print exactly. A database's own collation is "default" in pg_collation.
    private static final String QUERY = """
            SELECT set_config('jit', 'off', true), set_config('extra_float_digits', '1', true);
            WITH RECURSIVE tree (parent, oid, kind, ancestors) AS (
                SELECT 0::oid, oid, relkind, '{}'::oid[] FROM pg_class WHERE oid = ?::oid
                UNION ALL
                SELECT inhparent, inhrelid, (SELECT relkind FROM pg_class WHERE oid = inhrelid), ancestors || inhparent
                FROM tree JOIN pg_inherits ON inhparent = tree.oid WHERE kind = 'p' AND NOT inhdetachpending)
            SELECT parent, c.oid, nspname, relname, coalesce(partstrat::text, '') AS strategy, keys.*, foreign_table.*,
                   coalesce(pg_get_expr(relpartbound, 0), '') AS bound,
                   current_setting('standard_conforming_strings')::bool AS plain_backslashes,
                   coalesce(pg_get_partition_constraintdef(c.oid), 'true') AS condition
            FROM tree
            JOIN pg_class c ON c.oid = tree.oid
            JOIN pg_namespace n ON n.oid = relnamespace
            LEFT JOIN pg_partitioned_table ON partrelid = c.oid
            LEFT JOIN LATERAL (
                SELECT array_agg(coalesce(attname::text, '') ORDER BY place) AS key_columns,
                       array_agg(coalesce(opcname::text, '') ORDER BY place) AS key_classes,
                       array_agg(((collisdeterministic AND getdatabaseencoding() = 'UTF8') IS TRUE)::text
                                 ORDER BY place) AS keys_equal_as_bytes,
                       array_agg((CASE collprovider
                           WHEN 'd' THEN datlocprovider = 'b' OR datlocprovider = 'c' AND datcollate IN ('C', 'POSIX')
                           ELSE collprovider = 'b' OR collprovider = 'c' AND collcollate IN ('C', 'POSIX')
                       END IS TRUE)::text ORDER BY place) AS keys_ordered_as_bytes
                FROM unnest(partattrs::int2[], partclass::oid[], partcollation::oid[])
                     WITH ORDINALITY AS key (number, class, collating, place)
                JOIN pg_database ON datname = current_database()
                LEFT JOIN pg_attribute ON attrelid = c.oid AND attnum = number
                LEFT JOIN pg_opclass o ON o.oid = class AND opcnamespace = 'pg_catalog'::regnamespace
                LEFT JOIN pg_collation ON pg_collation.oid = collating
            ) keys ON true
            LEFT JOIN LATERAL (%s) foreign_table ON true
            WHERE parent = 0 OR parent IN (SELECT unnest(ancestors) FROM tree WHERE kind = 'f')
            ORDER BY parent <> 0, nspname, relname""".formatted(ForeignTable.QUERY);

    /// The table itself, then its descendants by name.
    static List<Partition> treeOf(Connection control, long tableOid) throws SQLException {
        return Sql.list(control, Partition::read, QUERY, tableOid);
    }

    private static Partition read(ResultSet row) throws SQLException {
        List<String> columns = Sql.strings(row, "key_columns");
        List<String> classes = Sql.strings(row, "key_classes");
        List<String> equal = Sql.strings(row, "keys_equal_as_bytes");
        List<String> ordered = Sql.strings(row, "keys_ordered_as_bytes");
        List<Key> keys = IntStream.range(0, columns.size())
                .mapToObj(key -> new Key(
                        columns.get(key),
                        classes.get(key),
                        Boolean.parseBoolean(equal.get(key)),
                        Boolean.parseBoolean(ordered.get(key))))
                .toList();
        TableName name = new TableName(row.getString("nspname"), row.getString("relname"));
        String bound = row.getString("bound");
        return new Partition(
                row.getLong("parent"),
                row.getLong("oid"),
                name,
                row.getBoolean("plain_backslashes") ? bound : bound.replace("\\\\", "\\"),
                row.getString("condition"),
                row.getString("strategy"),
                keys,
                row.getString("srvname") == null ? null : ForeignTable.read(row, name));
    }
}
