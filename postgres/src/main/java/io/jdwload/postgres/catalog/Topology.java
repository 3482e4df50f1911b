package io.jdwload.postgres.catalog;

import io.jdwload.core.Objections;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.postgres.login.Logins;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Where a load's rows go.
///
/// @param columns the loaded columns, with `required` as the distributions have it
/// @param distributions in an order that depends on the catalog alone; [Routing.Leaf]s are indexes into it
/// @param keyColumns the loaded columns that routing reads, in ascending order
/// @param whyThroughControl why a table with foreign partitions is not written directly; null for every other table
/// @param fingerprint changes when rows would go elsewhere, and not with passwords or how the control server is named
public record Topology(
        List<Column> columns,
        Routing routing,
        List<Distribution> distributions,
        List<Integer> keyColumns,
        @Nullable String whyThroughControl,
        String fingerprint) {

    public Topology {
        columns = List.copyOf(columns);
        distributions = List.copyOf(distributions);
        keyColumns = List.copyOf(keyColumns);
    }

    /// Reads the catalog afresh, and checks every shard that it would write to.
    ///
    /// The control server's exceptions are thrown as they are, and a shard's as a [Failure] that names it.
    public static Topology discover(Connection control, TargetTable table, List<Column> loadedColumns, Logins logins)
            throws SQLException {
        return discover(control, table, loadedColumns, logins, Objections.STOP);
    }

    /// The same, passing over the shards that there are objections to.
    public static Topology discover(
            Connection control, TargetTable table, List<Column> loadedColumns, Logins logins, Objections objections)
            throws SQLException {
        return new Discovery(control, table, loadedColumns, logins, objections).topology();
    }

    /// For a report, if the table is written through the control server for want of a better way.
    public Optional<String> route() {
        return Optional.ofNullable(whyThroughControl).map(reason -> "through the control server, because " + reason);
    }

    /// Whether rows written on the control server reach foreign tables, so that their transaction cannot be prepared.
    public boolean writesThroughWrapper() {
        return whyThroughControl != null;
    }
}
