package io.jdwload.postgres.catalog;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.NewNames;
import io.jdwload.core.table.TableName;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What a load needs to know from the control server before it reads any input.
public final class Catalog {
    // SQL's own reading of the name comes first, then the search path's order.
    private static final String BEST_MATCH = """
            c.oid = (SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace,
                          CAST(? AS name[]) AS tables,
                          CAST(coalesce(?, current_schemas(true)) AS name[]) AS schemas
                     WHERE relname = ANY (tables) AND nspname = ANY (schemas)
                     ORDER BY array_position(tables, relname), array_position(schemas, nspname) LIMIT 1)""";

    private Catalog() {}

    public static TargetTable describe(Connection control, TableReference reference) throws SQLException {
        return describe(control, reference, Objections.STOP);
    }

    public static TargetTable describe(Connection control, TableReference reference, Objections objections)
            throws SQLException {
        Optional<Relation> found = find(control, reference);
        if (found.isEmpty()) {
            throw MissingTable.failure(control, reference);
        }
        Relation table = found.get();
        if (!table.isTable()) {
            throw Failure.wrongCall(table.name() + " is not a table. Name the table that should hold the rows in -T.");
        }
        List<Attribute> fillable = table.attributes().stream()
                .filter(attribute -> !attribute.generated())
                .toList();
        if (fillable.isEmpty()) {
            throw Failure.wrongCall(table.name() + " has no column that input could fill. Add one, or check -T.");
        }
        if (!table.reachable() || fillable.stream().noneMatch(Attribute::insertable)) {
            objections.raise(missingGrant(table, control.getMetaData().getUserName(), ""));
        }
        List<Column> columns = fillable.stream()
                .map(attribute -> new Column(attribute.name(), attribute.type(), table.requires(attribute)))
                .toList();
        return new TargetTable(table.oid(), table.name(), columns, table.primaryKey());
    }

    /// The time zone that psql would have on the control server, and its abbreviations if `columns` could use them.
    /// The rules still need a source of zones, for which there is [#zoneOffsets].
    ///
    /// @param control a connection from [Connections], since the driver's own take the JVM's zone
    /// @param timeZoneOverride the zone that the user asks for instead
    public static ValueRules valueRules(Connection control, @Nullable String timeZoneOverride, List<Column> columns)
            throws SQLException {
        return TimeZones.rules(control, timeZoneOverride, columns);
    }

    /// Answers for a `ZoneSource`.
    ///
    /// @param control not in a transaction, which an unknown zone would abort
    /// @param timeZone the load's own zone
    public static Map<Integer, Integer> zoneOffsets(Connection control, String timeZone, String zone, int span)
            throws SQLException {
        return ZoneOffsets.read(control, timeZone, zone, span);
    }

    /// The login to each foreign server that a load could write to directly.
    public static List<Login> shardLogins(Connection control, Logins logins) throws SQLException {
        return List.copyOf(shardLoginsByServer(control, logins).values());
    }

    /// The same, by the foreign server's name.
    public static Map<String, Login> shardLoginsByServer(Connection control, Logins logins) throws SQLException {
        Map<String, Login> found = new LinkedHashMap<>();
        for (ForeignServer server : ForeignServer.all(control)) {
            if (server.obstacle().isEmpty()) {
                found.put(server.name(), server.login(logins));
            }
        }
        return found;
    }

    /// The name that CREATE TABLE would give the table, or nothing if it exists.
    public static Optional<TableName> nameIfMissing(Connection control, TableReference reference) throws SQLException {
        if (find(control, reference).isPresent()) {
            return Optional.empty();
        }
        TableReference.Name schema = reference.schema();
        Optional<String> home = schema == null || meansDefaultSchema(control, schema)
                ? Sql.first(control, row -> row.getString(1), "SELECT current_schema()")
                : schemaNamed(control, schema);
        if (home.isEmpty()) {
            throw Failure.wrongCall("The database %s has no schema for %s. Create the schema, or name another in -T."
                    .formatted(control.getCatalog(), reference));
        }
        return Optional.of(
                new TableName(home.get(), NewNames.fit(reference.table().folded(), "")));
    }

    private static Optional<Relation> find(Connection control, TableReference reference) throws SQLException {
        String[] tables = spellings(reference.table());
        List<Relation> found = Relation.where(control, BEST_MATCH, tables, spellings(reference.schema()));
        if (found.isEmpty() && meansDefaultSchema(control, reference.schema())) {
            found = Relation.where(control, BEST_MATCH, tables, null);
        }
        return found.stream().findFirst();
    }

    /// `dbo` is SQL Server's default schema, and stands for ours unless a schema has that name.
    private static boolean meansDefaultSchema(Connection control, TableReference.@Nullable Name schema)
            throws SQLException {
        return schema != null
                && schema.folded().equals("dbo")
                && schemaNamed(control, schema).isEmpty();
    }

    private static Optional<String> schemaNamed(Connection control, TableReference.Name schema) throws SQLException {
        return Sql.first(
                control,
                row -> row.getString(1),
                "SELECT nspname FROM pg_namespace WHERE nspname IN (?::name, ?::name) ORDER BY nspname = ?::name",
                schema.folded(),
                schema.exact(),
                schema.exact());
    }

    /// `place` is empty, or reads like " on db1:5432/sales".
    static Failure missingGrant(Relation table, String role, String place) {
        String grant = table.reachable()
                ? "INSERT ON " + table.name().quoted()
                : "USAGE ON SCHEMA " + TableName.quote(table.name().schema());
        return Failure.failed("The role %s may not load into %s%s. Have its owner run: GRANT %s TO %s"
                .formatted(role, table.name(), place, grant, TableName.quote(role)));
    }

    private static String @Nullable [] spellings(TableReference.@Nullable Name name) {
        return name == null ? null : new String[] {name.folded(), name.exact()};
    }
}
