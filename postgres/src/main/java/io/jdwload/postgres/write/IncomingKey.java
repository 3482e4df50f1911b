package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// A foreign key by which another table refers to the one being reloaded.
///
/// @param name as SQL
/// @param table the referring table, as SQL
/// @param definition the statements that create it again
/// @param droppable whether the role can drop it, and `definition` brings it back just as it was
/// @param cascades whether deleting a referenced row changes the referring table
/// @param deferral the statement that puts off its check, or empty when it cannot be put off
/// @param inUse the condition that some row uses the key, or empty when the role cannot see them all
record IncomingKey(
        String name,
        String table,
        String definition,
        boolean droppable,
        boolean cascades,
        String deferral,
        String inUse) {
    /// Partitions on either side get constraints of their own. `family` has those, each with the key it stems
    /// from.
    private static final String QUERY = SqlText.WITH_TREE + """
            , incoming AS (SELECT * FROM pg_constraint WHERE contype = 'f' AND confrelid IN (SELECT oid FROM tree)
                                                         AND conrelid NOT IN (SELECT oid FROM tree))
            , family (root, oid) AS (
                SELECT oid, oid FROM incoming WHERE conparentid NOT IN (SELECT oid FROM incoming)
                UNION ALL SELECT root, incoming.oid FROM family JOIN incoming ON conparentid = family.oid)
            SELECT quote_ident(conname), conrelid::regclass::text,
                   format('ALTER TABLE %1$s ADD CONSTRAINT %2$I %3$s; COMMENT ON CONSTRAINT %2$I ON %1$s IS %4$L',
                          conrelid::regclass, conname, pg_get_constraintdef(k.oid), obj_description(k.oid, 'pg_constraint')),
                   conparentid = 0 AND convalidated AND pg_has_role(relowner, 'USAGE') AND NOT EXISTS (
                       SELECT FROM family JOIN incoming member USING (oid) LEFT JOIN pg_trigger ON tgconstraint = member.oid
                       WHERE root = k.oid AND (tgenabled <> 'O' OR member.conrelid <> k.conrelid AND member.conname <> k.conname)),
                   confdeltype NOT IN ('a', 'r'),
                   CASE WHEN condeferrable AND has_schema_privilege(relnamespace, 'USAGE')
                        THEN format('SET CONSTRAINTS %s.%I DEFERRED', relnamespace::regnamespace, conname) ELSE '' END,
                   CASE WHEN has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(conrelid, 'SELECT')
                             AND NOT row_security_active(conrelid)
                        THEN format('EXISTS (SELECT FROM %s WHERE num_nulls(%s) = 0)', conrelid::regclass,
                                    (SELECT string_agg(quote_ident(attname), ', ') FROM pg_attribute
                                     WHERE attrelid = conrelid AND attnum = ANY (conkey))) ELSE '' END
            FROM incoming k JOIN pg_class c ON c.oid = conrelid
            WHERE k.oid IN (SELECT root FROM family)
            ORDER BY k.oid
            """;

    static List<IncomingKey> of(Connection connection, TableName table) throws SQLException {
        return Sql.list(
                connection,
                row -> new IncomingKey(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getString(6),
                        row.getString(7)),
                QUERY,
                table.quoted());
    }

    void drop(Connection connection) throws SQLException {
        Sql.execute(connection, "ALTER TABLE %s DROP CONSTRAINT %s".formatted(table, name));
    }

    boolean mayBeInUse(Connection connection) throws SQLException {
        return inUse.isEmpty() || SqlText.isTrue(connection, inUse);
    }
}
