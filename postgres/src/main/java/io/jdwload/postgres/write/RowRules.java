package io.jdwload.postgres.write;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.write.RowRule.Scope;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Reads a table's [RowRule]s from the catalog, in the order in which the server applies them. Those that a
/// partition adds to its parent's come without a condition.
final class RowRules {
    /// Testing a row against each partition in turn costs more than it can save beyond this many.
    private static final int MOST_PARTITIONS = 256;

    private static final String WITH_LINEAGE = SqlText.WITH_TREE + """
            , lineage AS (SELECT oid FROM tree UNION SELECT pg_partition_ancestors(oid) FROM target)
            """;

    /// A lone default partition has no constraint.
    private static final String BOUNDS =
            WITH_LINEAGE + """
            , leaves AS (SELECT oid FROM pg_class WHERE oid IN (SELECT oid FROM tree) AND relkind <> 'p')
            SELECT ARRAY(SELECT attname::text FROM pg_partitioned_table JOIN pg_attribute ON attrelid = partrelid
                         WHERE partrelid IN (SELECT oid FROM lineage) AND attnum = ANY (partattrs)
                         UNION SELECT unnest(%s) FROM pg_partitioned_table WHERE partrelid IN (SELECT oid FROM lineage))
                       AS columns_read,
                   CASE WHEN (SELECT count(*) FROM leaves) <= %d THEN (
                       SELECT coalesce(string_agg(coalesce(pg_get_partition_constraintdef(oid), 'true'), ' OR '), 'false')
                       FROM leaves) END AS bounds
            FROM target WHERE relkind = 'p' OR relispartition
            """.formatted(SqlText.columnsRead("partrelid", "partexprs"), MOST_PARTITIONS);

    private static final String NOT_NULLS = SqlText.WITH_TREE + """
            SELECT attname, bool_or(attrelid = (SELECT oid FROM target)) AS own FROM pg_attribute
            WHERE attrelid = ANY (ARRAY(SELECT oid FROM tree)) AND attnum > 0 AND attnotnull
            GROUP BY attname ORDER BY min(attnum)
            """;

    /// The detour through jsonb reads columns that only newer servers have. A foreign key holds only while its
    /// triggers fire, and it sees rows that the role may not.
    private static final String CONSTRAINTS = WITH_LINEAGE + """
            SELECT conname, contype, convalidated, conrelid = (SELECT oid FROM target) AS own,
                   pg_get_expr(conbin, conrelid) AS expression, %s AS columns_read,
                   confmatchtype = 'f' AS match_full, confrelid = conrelid AS self_reference, pairs.*,
                   concat(CASE parent.relkind WHEN 'r' THEN 'ONLY ' END, parent.oid::regclass) AS parent,
                   pairs.readable AND has_schema_privilege(parent.relnamespace, 'USAGE') AND NOT row_security_active(parent.oid)
                       AND (confrelid = conrelid OR confrelid NOT IN (SELECT oid FROM lineage))
                       AND to_jsonb(k) ->> 'conperiod' IS DISTINCT FROM 'true'
                       AND current_setting('session_replication_role') <> 'replica'
                       AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid IN (SELECT oid FROM tree)
                                                                AND tgisinternal AND tgenabled <> 'O') AS checkable
            FROM pg_constraint k LEFT JOIN pg_class parent ON parent.oid = confrelid, LATERAL (
                SELECT array_agg(f.attname::text) AS referring, array_agg(p.attname::text) AS referred,
                       bool_and(has_column_privilege(confrelid, p.attnum, 'SELECT')) AS readable,
                       string_agg(concat('p.', quote_ident(p.attname),
                           (SELECT '::' || format_type(oid, -1) FROM pg_type WHERE oid = oprleft AND typtype <> 'p'),
                           ' OPERATOR(', oprnamespace::regnamespace, '.', oprname, ') s.', quote_ident(f.attname),
                           (SELECT '::' || format_type(oid, -1) FROM pg_type WHERE oid = oprright AND typtype <> 'p'),
                           ' COLLATE ' || nullif(p.attcollation, 0)::regcollation), ' AND ') AS matches
                FROM unnest(conkey, confkey, conpfeqop) AS pair (referring, referred, operator)
                JOIN pg_attribute f ON f.attrelid = conrelid AND f.attnum = pair.referring
                JOIN pg_attribute p ON p.attrelid = confrelid AND p.attnum = pair.referred
                JOIN pg_operator op ON op.oid = pair.operator) AS pairs
            WHERE conrelid = ANY (ARRAY(SELECT oid FROM tree)) AND contype IN ('c', 'f')
              AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
              AND (conrelid = (SELECT oid FROM target) OR coninhcount = 0)
              AND NOT EXISTS (SELECT FROM pg_constraint origin
                              WHERE origin.oid = k.conparentid AND origin.conrelid IN (SELECT oid FROM tree))
            ORDER BY contype, conname COLLATE "C"
            """.formatted(SqlText.columnsRead("conrelid", "conbin"));

    private RowRules() {}

    static List<RowRule> read(WritePlan plan, Staging staging) throws SQLException {
        Connection connection = staging.connection();
        String table = plan.table().quoted();
        // The encoders let no NULL into a required column, which often saves a pass over the rows.
        List<String> required = plan.columns().stream()
                .filter(Column::required)
                .map(Column::name)
                .toList();
        List<RowRule> rules = new ArrayList<>(Sql.list(connection, RowRules::bounds, BOUNDS, table));
        rules.addAll(Sql.list(connection, RowRules::notNull, NOT_NULLS, table).stream()
                .filter(rule -> !required.containsAll(rule.columnsRead()))
                .toList());
        for (List<RowRule> parts : Sql.list(connection, row -> constraint(row, staging), CONSTRAINTS, table)) {
            rules.addAll(parts);
        }
        return rules;
    }

    private static RowRule bounds(ResultSet row) throws SQLException {
        List<String> columns = Sql.strings(row, "columns_read");
        String bounds = row.getString("bounds");
        var reason = Reason.of(RejectCode.NO_PARTITION, columns, "no partition takes the row");
        return new RowRule(Scope.ROW, reason, columns, bounds == null ? null : "(" + bounds + ") IS FALSE", true);
    }

    private static RowRule notNull(ResultSet row) throws SQLException {
        String column = row.getString("attname");
        var reason = new Reason(RejectCode.NULL_NOT_ALLOWED, column, "null value violates not-null constraint");
        // IS NULL would also hold for a composite value whose fields are all NULL.
        String violation = row.getBoolean("own") ? TableName.quote(column) + " IS NOT DISTINCT FROM NULL" : null;
        return new RowRule(Scope.ROW, reason, List.of(column), violation, true);
    }

    private static List<RowRule> constraint(ResultSet row, Staging staging) throws SQLException {
        return row.getString("contype").equals("c") ? List.of(check(row)) : foreignKey(row, staging);
    }

    private static RowRule check(ResultSet row) throws SQLException {
        List<String> columns = Sql.strings(row, "columns_read");
        String problem = "row violates check constraint \"" + row.getString("conname") + "\"";
        return new RowRule(
                Scope.ROW,
                Reason.of(RejectCode.CHECK_VIOLATION, columns, problem),
                columns,
                row.getBoolean("own") ? "(" + row.getString("expression") + ") IS FALSE" : null,
                row.getBoolean("convalidated"));
    }

    private static List<RowRule> foreignKey(ResultSet row, Staging staging) throws SQLException {
        List<String> referring = Sql.strings(row, "referring");
        String problem = "row violates foreign key constraint \"" + row.getString("conname") + "\"";
        var reason = Reason.of(RejectCode.FOREIGN_KEY_VIOLATION, referring, problem);
        boolean valid = row.getBoolean("convalidated");
        if (!row.getBoolean("own") || !row.getBoolean("checkable")) {
            return List.of(new RowRule(Scope.OTHER_TABLE, reason, referring, null, valid));
        }
        String absentFrom = " AND NOT EXISTS (SELECT FROM ";
        String matching = " p WHERE " + row.getString("matches") + ")";
        String orphan =
                SqlText.noneNull(referring.stream().map(TableName::quote).toList())
                        + absentFrom
                        + row.getString("parent")
                        + matching;
        List<RowRule> rules = new ArrayList<>();
        if (row.getBoolean("self_reference")) {
            List<String> columns = Stream.concat(referring.stream(), Sql.strings(row, "referred").stream())
                    .toList();
            orphan += absentFrom + staging.table() + matching;
            rules.add(new RowRule(Scope.SAME_TABLE, reason, columns, orphan, valid));
        } else {
            rules.add(new RowRule(Scope.OTHER_TABLE, reason, referring, orphan, valid));
        }
        if (row.getBoolean("match_full")) {
            String partlyNull = "num_nulls(%s) NOT IN (0, %d)".formatted(SqlText.names(referring), referring.size());
            rules.add(new RowRule(Scope.ROW, reason, referring, partlyNull, valid));
        }
        return rules;
    }
}
