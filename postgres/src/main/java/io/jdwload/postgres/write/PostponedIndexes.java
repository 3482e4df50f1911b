package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// Indexes that are dropped while an empty table is filled and built afterwards, all in the one transaction.
///
/// @param builds the statements that bring them back
record PostponedIndexes(List<String> builds) {
    static final PostponedIndexes NONE = new PostponedIndexes(List.of());

    private static final int BUILD_MEMORY_MEGABYTES = 256;

    /// An index stays in place unless its definition says all there is to it and nothing else depends on it. So
    /// does one that calls a user's function, which a build runs under another role and search path than an insert
    /// does.
    private static final String QUERY = SqlText.WITH_TREE + """
            SELECT CASE WHEN k.oid IS NULL THEN format('DROP INDEX %s', c.oid::regclass)
                        ELSE format('ALTER TABLE %s DROP CONSTRAINT %I', t.oid::regclass, conname) END,
                   pg_get_indexdef(c.oid) || CASE WHEN k.oid IS NULL THEN ''
                        ELSE format('; ALTER TABLE %s ADD CONSTRAINT %I %s USING INDEX %I', t.oid::regclass, conname,
                                    CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END, c.relname) END
            FROM target t JOIN pg_index ON indrelid = t.oid JOIN pg_class c ON c.oid = indexrelid
            LEFT JOIN pg_constraint k ON conrelid = t.oid AND conindid = c.oid AND contype IN ('p', 'u')
            WHERE pg_has_role(t.relowner, 'USAGE') AND has_schema_privilege(t.relnamespace, 'CREATE')
              AND indisvalid AND NOT (indisexclusion OR indisclustered OR indisreplident OR c.relispartition)
              AND c.reltablespace = 0
              AND obj_description(c.oid, 'pg_class') IS NULL AND obj_description(k.oid, 'pg_constraint') IS NULL
              AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attstattarget >= 0)
              AND NOT EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = c.oid)
              AND NOT EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_constraint'::regclass AND refobjid = k.oid
                                                      AND objid <> c.oid)
              AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid
                                                      AND refclassid IN ('pg_proc'::regclass, 'pg_extension'::regclass))
            ORDER BY c.oid
            """;

    /// For a table that this transaction holds exclusively.
    static PostponedIndexes drop(Connection connection, TableName table, TableTraits traits) throws SQLException {
        if (!traits.hasIndexes() || !traits.isPlainAndUnwatched()) {
            return NONE;
        }
        record Index(String drop, String build) {}
        List<Index> indexes =
                Sql.list(connection, row -> new Index(row.getString(1), row.getString(2)), QUERY, table.quoted());
        for (Index index : indexes) {
            Sql.execute(connection, index.drop());
        }
        return new PostponedIndexes(indexes.stream().map(Index::build).toList());
    }

    void build(Connection connection) throws SQLException {
        if (builds.isEmpty()) {
            return;
        }
        Sql.execute(connection, "SET LOCAL default_tablespace = ''");
        Sql.execute(connection, SqlText.raiseMemory("maintenance_work_mem", BUILD_MEMORY_MEGABYTES));
        for (String build : builds) {
            Sql.execute(connection, build);
        }
    }
}
