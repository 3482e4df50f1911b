package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/// Pieces of the statements that are put together from the catalog.
final class SqlText {
    /// Defines `target` and `tree` (the table and all below it) for a query whose parameter is the table's quoted
    /// name. Unlike `pg_partition_tree`, it takes no locks.
    static final String WITH_TREE = """
            WITH RECURSIVE target AS (SELECT * FROM pg_class WHERE oid = ?::text::regclass),
            tree AS (SELECT oid FROM target UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid)
            """;

    /// Checks the deferred constraints now, and all constraints statement by statement from here on.
    static final String CHECK_CONSTRAINTS = "SET CONSTRAINTS ALL IMMEDIATE";

    private SqlText() {}

    /// Fills `pattern` with each quoted name, and joins the results with commas.
    static String each(Collection<String> names, String pattern) {
        return names.stream()
                .map(name -> pattern.formatted(TableName.quote(name)))
                .collect(Collectors.joining(", "));
    }

    static String names(Collection<String> names) {
        return each(names, "%s");
    }

    /// A string constant, whatever `standard_conforming_strings` is. For text from the catalog, never from the
    /// input.
    static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /// An array of the columns that the stored expressions `nodeTrees` of `relation` read. A reference to the
    /// whole row gives an empty name, which no column has.
    static String columnsRead(String relation, String nodeTrees) {
        return """
                ARRAY(SELECT DISTINCT coalesce(attname::text, '')
                      FROM regexp_matches(concat(%s), ':varattno (-?[0-9]+)', 'g') AS found
                      LEFT JOIN pg_attribute ON attrelid = %s AND attnum = found[1]::int)""".formatted(nodeTrees, relation);
    }

    /// IS NOT NULL would look inside a composite value, which indexes and foreign keys do not.
    static String noneNull(List<String> values) {
        return values.stream()
                .map(value -> "(" + value + ") IS DISTINCT FROM NULL")
                .collect(Collectors.joining(" AND "));
    }

    /// A statement that raises a memory setting for the rest of the transaction, unless it is higher already.
    static String raiseMemory(String setting, int megabytes) {
        return "SELECT set_config('%1$s', '%2$dMB', true) WHERE pg_size_bytes(current_setting('%1$s')) < pg_size_bytes('%2$dMB')"
                .formatted(setting, megabytes);
    }

    static boolean isTrue(Connection connection, String condition) throws SQLException {
        return Sql.one(connection, row -> row.getBoolean(1), "SELECT " + condition);
    }
}
