package io.jdwload.postgres.write;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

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

    boolean isDecidedBy(Collection<String> columns) {
        return comparable && columns.containsAll(columnsRead);
    }

    Reason reason() {
        return Reason.of(
                RejectCode.DUPLICATE_KEY,
                columnsRead.stream().distinct().toList(),
                "duplicate key value violates unique constraint \"" + name + "\"");
    }

    /// What follows FROM to group the rows of `relation` that conflict with each other.
    String groups(String relation) {
        return "%s WHERE %s GROUP BY %s".formatted(relation, coverage(), keyList());
    }

    /// What follows FROM to pair each staged row `s` with the row `t` of `table` that it conflicts with. Both have
    /// the columns `carried`, and `s` has its position.
    String conflicts(String staging, TableName table, List<String> carried) {
        var selection = new StringJoiner(", ");
        var equalities = new StringJoiner(" AND ");
        carried.forEach(column -> selection.add(TableName.quote(column)));
        for (int part = 0; part < keys.size(); part++) {
            String key = TableName.quote("jdwload key " + part);
            selection.add(keys.get(part) + " AS " + key);
            // Arrays count NULLs as equal, and unlike IS NOT DISTINCT FROM they can be joined by hashing or
            // sorting.
            equalities.add(
                    nullsConflict
                            ? "ARRAY[s.%1$s] = ARRAY[t.%1$s] AND num_nulls(s.%1$s) = num_nulls(t.%1$s)".formatted(key)
                            : "s.%1$s %2$s t.%1$s".formatted(key, operators.get(part)));
        }
        return "(SELECT %1$s, %2$s FROM %3$s WHERE %4$s) AS s JOIN (SELECT %1$s FROM %5$s WHERE %4$s) AS t ON %6$s"
                .formatted(selection, Staging.POSITION, staging, predicate, table.quoted(), equalities);
    }

    String keyList() {
        return String.join(", ", keys);
    }

    /// The condition under which a row can conflict with another.
    String coverage() {
        return nullsConflict ? predicate : "(" + predicate + ") AND " + SqlText.noneNull(keys);
    }
}
