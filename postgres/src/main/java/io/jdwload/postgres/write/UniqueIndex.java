package io.jdwload.postgres.write;

import io.jdwload.postgres.login.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/// A unique index or an exclusion constraint, of a table or of one of its partitions.
///
/// @param plainColumns the columns that it compares by their type's ordinary equality, under a deterministic
/// collation
/// @param columnsRead every column that has a say in whether two rows conflict
/// @param keys an expression for each part of the key, typed and collated as the index compares it
/// @param operators the equality operator for each of `keys`
/// @param predicate the condition on the rows that it covers
/// @param comparable whether it spans the whole table, and grouping by `keys` finds its conflicts
record UniqueIndex(
        String name,
        List<String> plainColumns,
        List<String> columnsRead,
        List<String> keys,
        List<String> operators,
        String predicate,
        boolean nullsConflict,
        boolean comparable) {
    private static final String EVERY_ROW = "true";

    /// To follow [SqlText#WITH_TREE]. The indexes that partitions get from their parent's are left out.
    static final String QUERY = """
            SELECT i.indexrelid AS index_id, c.relname AS index_name, parts.plain_columns, parts.keys, parts.operators,
                   parts.key_columns || %s AS columns_read,
                   coalesce(pg_get_expr(i.indpred, i.indrelid), '%s') AS predicate, i.indnullsnotdistinct,
                   i.indrelid = (SELECT oid FROM target) AND i.indisvalid AND parts.ordinary AS comparable
            FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid, LATERAL (
                SELECT array_agg(a.attname::text) FILTER (WHERE a.attnum > 0) AS key_columns,
                       array_agg(a.attname::text) FILTER (WHERE a.attnum > 0 AND o.opcdefault AND eq.amopopr IS NOT NULL
                           AND NOT EXISTS (SELECT FROM pg_collation
                                           WHERE oid IN (a.attcollation, i.indcollation[n]) AND NOT collisdeterministic)
                           AND NOT EXISTS (SELECT FROM pg_opclass own JOIN pg_type t ON t.oid = a.atttypid
                                           WHERE own.opcdefault AND own.opcmethod = o.opcmethod AND own.oid <> o.oid
                                             AND own.opcintype IN (t.oid, t.typbasetype))) AS plain_columns,
                       array_agg(concat('(', pg_get_indexdef(i.indexrelid, n + 1, false), ')',
                           (SELECT '::' || format_type(oid, -1) FROM pg_type WHERE oid = o.opcintype AND typtype <> 'p'),
                           ' COLLATE ' || nullif(i.indcollation[n], 0)::regcollation) ORDER BY n) AS keys,
                       array_agg(concat('OPERATOR(', op.oprnamespace::regnamespace, '.', op.oprname, ')') ORDER BY n)
                           AS operators,
                       bool_and(eq.amopopr IS NOT NULL AND (o.opcdefault OR o.opcname LIKE '%%pattern_ops')) AS ordinary
                FROM generate_series(0, i.indnkeyatts - 1) AS n
                JOIN pg_opclass o ON o.oid = i.indclass[n]
                LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[n]
                LEFT JOIN pg_amop eq ON NOT i.indisexclusion AND eq.amopfamily = o.opcfamily AND eq.amopstrategy = 3
                    AND eq.amoplefttype = o.opcintype AND eq.amoprighttype = o.opcintype
                LEFT JOIN pg_operator op ON op.oid = eq.amopopr) AS parts
            WHERE i.indrelid = ANY (ARRAY(SELECT oid FROM tree)) AND (i.indisunique OR i.indisexclusion) AND i.indisready
              AND (i.indrelid = (SELECT oid FROM target) OR NOT c.relispartition)
            """.formatted(SqlText.columnsRead("i.indrelid", "i.indexprs, i.indpred"), EVERY_ROW);

    static UniqueIndex from(ResultSet row) throws SQLException {
        return new UniqueIndex(
                row.getString("index_name"),
                Sql.strings(row, "plain_columns"),
                Sql.strings(row, "columns_read"),
                Sql.strings(row, "keys"),
                Sql.strings(row, "operators"),
                row.getString("predicate"),
                row.getBoolean("indnullsnotdistinct"),
                row.getBoolean("comparable"));
    }

    /// Whether no two rows of the table can agree in `columns`.
    boolean guards(List<String> columns) {
        return comparable
                && predicate.equals(EVERY_ROW)
                && plainColumns.size() == keys.size()
                && columns.containsAll(plainColumns);
    }
}
