package io.jdwload.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.Objections;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Logins;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Decides between writing to a table's shards directly and writing through the control server.
final class Discovery {
    private final Connection control;
    private final Logins logins;
    private final Objections objections;
    private final List<Column> columns;
    private final List<String> names;
    private final Relation target;

    Discovery(Connection control, TargetTable table, List<Column> columns, Logins logins, Objections objections)
            throws SQLException {
        this.control = control;
        this.objections = objections;
        this.logins = logins;
        this.columns = columns;
        this.names = columns.stream().map(Column::name).toList();
        this.target = Relation.where(control, "c.oid = ?::oid", table.oid()).stream()
                .findFirst()
                .orElseThrow(() -> changed(table.name()));
    }

    Topology topology() throws SQLException {
        for (Column column : columns) {
            Attribute attribute = target.attribute(column.name())
                    .filter(found -> found.type().equals(column.type()))
                    .orElseThrow(() -> changed(target.name()));
            if (!attribute.insertable()) {
                objections.raise(Catalog.missingGrant(target, logins.control().user(), ""));
            }
        }
        if (!target.reachesForeignTable()) {
            return onControl(null);
        }
        try {
            return direct();
        } catch (NeedsControl reason) {
            return onControl(reason.getMessage());
        }
    }

    private Topology onControl(@Nullable String reason) {
        Distribution whole = new Distribution(logins.control(), target.name(), names);
        return new Topology(columns, new Routing.Leaf(0), List.of(whole), List.of(), reason, "control");
    }

    private Topology direct() throws SQLException, NeedsControl {
        if (target.hasTrigger() || target.hasRowSecurity()) {
            throw new NeedsControl(target.name() + (target.hasTrigger() ? " has triggers" : " has row security"));
        }
        if (target.isPartition()) {
            throw new NeedsControl(target.name() + " is a partition, whose bounds the control server enforces");
        }
        Layout layout = new Layout(target, Partition.treeOf(control, target.oid()), names);
        List<Destination> destinations = destinationsOf(layout);
        List<Inspection.Stored> stored = Inspection.of(control, destinations, objections);
        for (Inspection.Stored each : stored) {
            each.destination().checkMatches(target, each.table(), names, objections);
        }
        RoutingSample.check(control, layout, layout.routing(), columns);
        return new Topology(
                columns.stream().map(column -> asStored(column, stored)).toList(),
                layout.routing(),
                destinations.stream()
                        .map(destination -> destination.distribution(names))
                        .toList(),
                layout.keyColumns().stream().map(KeyColumn::index).toList(),
                null,
                fingerprint(layout.routing(), destinations));
    }

    private List<Destination> destinationsOf(Layout layout) throws NeedsControl {
        List<Destination> destinations = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Partition leaf : layout.leaves()) {
            Destination destination = Destination.of(leaf, logins);
            // Two of our transactions in one table could wait on each other for ever.
            if (!seen.add(destination.toString())) {
                throw new NeedsControl("several partitions share " + destination);
            }
            destinations.add(destination);
        }
        return destinations;
    }

    /// The target's NOT NULL is not enforced on foreign partitions, so it gives way to a shard's trigger.
    private static Column asStored(Column column, List<Inspection.Stored> stored) {
        boolean required = stored.stream().allMatch(each -> {
            Relation table = each.table();
            Attribute attribute = table.attribute(each.destination().columnName(column.name()))
                    .orElseThrow();
            return table.requires(attribute) || (column.required() && !table.hasFillingTrigger());
        });
        return new Column(column.name(), column.type(), required);
    }

    private String fingerprint(Routing routing, List<Destination> destinations) {
        StringBuilder facts = new StringBuilder(routing.toString());
        for (Destination destination : destinations) {
            ForeignTable foreign = destination.leaf().foreign();
            facts.append(foreign == null ? destination.table().quoted() : foreign.location())
                    .append(destination.distribution(names).columnNames());
        }
        return UUID.nameUUIDFromBytes(facts.toString().getBytes(UTF_8)).toString();
    }

    private static Failure changed(TableName table) {
        return Failure.failed(table + " was dropped or altered during the load. Run the load again.");
    }
}
