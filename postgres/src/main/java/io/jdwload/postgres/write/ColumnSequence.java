package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/// The sequence that fills a serial or identity column.
///
/// @param name as SQL
/// @param sources the tables to search for the column's last value, as SQL
/// @param permitted whether the role may search them and set the sequence
/// @param readable whether the role may see where the sequence stands without drawing from it
record ColumnSequence(
        String column,
        String name,
        long increment,
        long minimum,
        long maximum,
        List<String> sources,
        boolean permitted,
        boolean readable) {
    /// `max` of a foreign table is computed by its server, but `max` of its parent pulls every row across. So the
    /// partitions are searched one by one where the role may. A partition's identity belongs to an ancestor.
    private static final String QUERY = SqlText.WITH_TREE + """
            SELECT a.attname, s.seqrelid::regclass::text, s.seqincrement, s.seqmin, s.seqmax,
                   (SELECT CASE WHEN bool_or(relkind = 'f') AND bool_and(has_column_privilege(oid, a.attname, 'SELECT'))
                                THEN array_agg(oid::regclass::text) ELSE ARRAY[target.oid::regclass::text] END
                    FROM pg_class WHERE oid IN (SELECT oid FROM tree) AND relkind <> 'p') AS sources,
                   has_sequence_privilege(s.seqrelid, 'UPDATE') AND has_column_privilege(target.oid, a.attnum, 'SELECT'),
                   has_sequence_privilege(s.seqrelid, 'SELECT')
            FROM target JOIN pg_attribute a ON a.attrelid = target.oid, LATERAL (
                SELECT refobjid FROM pg_attrdef d
                JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid AND refclassid = 'pg_class'::regclass
                WHERE adrelid = target.oid AND adnum = a.attnum
                  AND pg_get_expr(adbin, adrelid) = format('nextval(%L::regclass)', refobjid::regclass)
                UNION
                SELECT objid FROM pg_attribute own
                JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = own.attnum
                WHERE a.attidentity <> '' AND classid = 'pg_class'::regclass AND deptype = 'i' AND own.attname = a.attname
                  AND attrelid = ANY (target.oid || ARRAY(SELECT pg_partition_ancestors(target.oid)::oid))
            ) AS used (id) JOIN pg_sequence s ON s.seqrelid = used.id
            WHERE a.attname = ANY (?) AND (SELECT typcategory FROM pg_type WHERE oid = a.atttypid) = 'N'
            ORDER BY a.attnum
            """;

    static List<ColumnSequence> of(Connection connection, TableName table, List<String> columns) throws SQLException {
        return Sql.list(
                connection,
                row -> new ColumnSequence(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5),
                        Sql.strings(row, "sources"),
                        row.getBoolean(7),
                        row.getBoolean(8)),
                QUERY,
                table.quoted(),
                columns.toArray(String[]::new));
    }

    /// Moves by whole increments, so that sequences which interleave keep apart. Values outside the sequence's
    /// range can never collide with it.
    void advance(Connection connection) throws SQLException {
        String furthest = increment > 0 ? "max" : "min";
        String candidates = sources.stream()
                .map(source -> "SELECT %1$s(%2$s) FROM %3$s WHERE %2$s BETWEEN %4$d AND %5$d"
                        .formatted(furthest, TableName.quote(column), source, minimum, maximum))
                .collect(Collectors.joining(" UNION ALL "));
        Optional<BigDecimal> last = Sql.first(
                connection,
                row -> row.getBigDecimal(1),
                "SELECT %s(v)::numeric FROM (%s) AS candidates (v)".formatted(furthest, candidates));
        if (last.isEmpty()) {
            return;
        }
        String next = readable
                ? "SELECT last_value::numeric + is_called::int * %d FROM %s".formatted(increment, name)
                : "SELECT nextval(%s)::numeric".formatted(SqlText.literal(name));
        // One statement, so that other sessions have next to no time to draw values between the reading and the
        // setting.
        Sql.execute(connection, """
                SELECT setval(%1$s, least(greatest(next + floor(steps) * %2$d, %3$d), %4$d)::bigint)
                FROM (%5$s) AS state (next), LATERAL (SELECT (%6$s - next) / %2$d AS steps) AS distance
                WHERE steps >= 0
                """.formatted(
                        SqlText.literal(name),
                        increment,
                        minimum,
                        maximum,
                        next,
                        last.get().toPlainString()));
    }
}
