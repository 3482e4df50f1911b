package io.jdwload.postgres.catalog;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A table, or anything else in `pg_class`, as one role sees it. Reading it takes no lock on it and needs no grant.
///
/// @param reachable whether the role may use its schema
/// @param reachesForeignTable whether it, or one of its partitions, is a foreign table
/// @param hasTrigger whether it, or one of its partitions, has an enabled trigger other than a constraint's own
/// @param hasFillingTrigger whether one of those sees rows before they are inserted, and so could replace a NULL
record Relation(
        long oid,
        TableName name,
        boolean isTable,
        boolean isPartition,
        boolean reachable,
        boolean hasRowSecurity,
        boolean hasRules,
        boolean reachesForeignTable,
        boolean hasTrigger,
        boolean hasFillingTrigger,
        List<String> primaryKey,
        List<Attribute> attributes) {

    /// The relations that meet `condition`, which is SQL over `pg_class c` and `pg_namespace n`.
    static List<Relation> where(Connection connection, String condition, @Nullable Object... parameters)
            throws SQLException {
        List<Relation> relations = new ArrayList<>();
        Sql.list(connection, row -> readInto(relations, row), query(condition), parameters);
        return relations;
    }

    static List<Relation> named(Connection connection, List<TableName> names) throws SQLException {
        return where(
                connection,
                "(nspname, relname) IN (SELECT * FROM unnest(?::name[], ?::name[]))",
                names.stream().map(TableName::schema).toArray(String[]::new),
                names.stream().map(TableName::name).toArray(String[]::new));
    }

    Optional<Attribute> attribute(String attributeName) {
        return attributes.stream()
                .filter(attribute -> attribute.name().equals(attributeName))
                .findFirst();
    }

    /// Whether the server is certain to refuse a NULL. A domain refuses it before any trigger runs.
    boolean requires(Attribute attribute) {
        return attribute.domainNotNull() || (attribute.notNull() && !hasFillingTrigger);
    }

    /// Each row has one attribute, and repeats what it says of the relation.
    private static Relation readInto(List<Relation> relations, ResultSet row) throws SQLException {
        if (relations.isEmpty() || relations.getLast().oid() != row.getLong("oid")) {
            relations.add(new Relation(
                    row.getLong("oid"),
                    new TableName(row.getString("nspname"), row.getString("relname")),
                    row.getBoolean("is_table"),
                    row.getBoolean("relispartition"),
                    row.getBoolean("reachable"),
                    row.getBoolean("row_security"),
                    row.getBoolean("relhasrules"),
                    row.getBoolean("reaches_foreign"),
                    row.getBoolean("has_trigger"),
                    row.getBoolean("has_filling_trigger"),
                    Sql.strings(row, "primary_key"),
                    new ArrayList<>()));
        }
        if (row.getString("attname") != null) {
            relations.getLast().attributes().add(Attribute.read(row));
        }
        return relations.getLast();
    }

    // The planner overestimates recursive queries, and would spend seconds compiling this one for many tables.
    // Given no relation, pg_get_expr does not wait for a lock on one. In tgtype, 7 is ROW, BEFORE and INSERT.
    private static String query(String condition) {
        return """
            SELECT set_config('jit', 'off', true);
                WITH relation AS MATERIALIZED (
                SELECT c.oid, nspname, relname, relkind IN ('r', 'p', 'f') AS is_table, relispartition, relhasrules,
                       has_schema_privilege(n.oid, 'USAGE') AS reachable, row_security_active(c.oid) AS row_security,
                       ARRAY(SELECT attname::text
                             FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS key (number, place), pg_attribute
                             WHERE conrelid = c.oid AND contype = 'p' AND attrelid = c.oid AND attnum = number
                             ORDER BY place) AS primary_key,
                       family.*
                FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace, LATERAL (
                    WITH RECURSIVE member (oid, kind) AS (
                        SELECT c.oid, c.relkind
                        UNION ALL
                        SELECT inhrelid, (SELECT relkind FROM pg_class WHERE oid = inhrelid)
                        FROM member JOIN pg_inherits ON inhparent = member.oid WHERE kind = 'p')
                    SELECT bool_or(kind = 'f') AS reaches_foreign, count(tgrelid) > 0 AS has_trigger,
                           bool_or(tgtype & 7 = 7) AS has_filling_trigger
                    FROM member LEFT JOIN pg_trigger ON tgrelid = member.oid AND NOT tgisinternal AND tgenabled <> 'D'
                ) family
                WHERE %s)
            SELECT relation.*, attname, attnotnull, attgenerated <> '' AS is_generated, layers.*,
                   base.typname AS base_name, base.typnamespace = 'pg_catalog'::regnamespace AS is_built_in,
                   format_type(base.oid, modifier) || collating AS base_sql,
                   format_type(atttypid, atttypmod) || collating AS declared_sql,
                   ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = base.oid
                         ORDER BY enumsortorder) AS enum_labels,
                   (SELECT coalesce(string_agg(pg_get_expr(conbin, 0), ' AND ' ORDER BY conname), '')
                    FROM pg_constraint WHERE contypid = ANY (types) AND contype = 'c') AS domain_check,
                   CASE WHEN attgenerated <> '' THEN ''
                        WHEN attidentity <> '' THEN 'GENERATED AS IDENTITY'
                        ELSE coalesce((SELECT pg_get_expr(adbin, 0) FROM pg_attrdef
                                       WHERE adrelid = attrelid AND adnum = attnum),
                                      (SELECT typdefault FROM pg_type WHERE oid = atttypid), '') END AS default_sql,
                   has_column_privilege(attrelid, attnum, 'INSERT') AS insertable
            FROM relation
            LEFT JOIN pg_attribute ON attrelid = relation.oid AND attnum > 0 AND NOT attisdropped
            CROSS JOIN LATERAL coalesce(' COLLATE ' || nullif(attcollation, 0)::regcollation::text, '') AS collating
            CROSS JOIN LATERAL (
                WITH RECURSIVE layer (type, modifier, not_null, depth) AS (
                    SELECT atttypid, atttypmod, false, 0
                    UNION ALL
                    SELECT typbasetype, typtypmod, typnotnull, depth + 1
                    FROM layer, LATERAL (SELECT * FROM pg_type WHERE oid = type AND typtype = 'd' LIMIT 1) domain)
                SELECT array_agg(type ORDER BY depth DESC) AS types, max(modifier) AS modifier,
                       bool_or(not_null) AS domain_not_null
                FROM layer
            ) layers
            LEFT JOIN pg_type base ON base.oid = types[1]
            ORDER BY relation.oid, attnum""".formatted(condition);
    }
}
