package io.jdwload.coordinator.plan;

import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.table.Column;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.catalog.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// How a load's rows go into the table.
///
/// @param independent whether distributions may commit on their own, rather than all or none
/// @param batchRows how many rows a distribution of a `fastappend` takes between commits
/// @param keyColumns an upsert's key; empty for the primary key
/// @param updateColumns what an upsert sets; empty for every loaded column outside the key
public record Writing(
        Mode mode,
        boolean independent,
        long batchRows,
        List<String> keyColumns,
        List<String> updateColumns,
        boolean skipExisting,
        boolean dropDuplicates) {

    public Writing {
        independent |= mode == Mode.FASTAPPEND;
        if (batchRows < 1) {
            throw Failure.wrongCall("-b must be at least 1.");
        }
        if (mode != Mode.UPSERT && (!keyColumns.isEmpty() || !updateColumns.isEmpty() || skipExisting)) {
            throw Failure.wrongCall("-K, --update-columns and --skip-existing belong to an upsert. Add -M upsert.");
        }
        if (skipExisting && !updateColumns.isEmpty()) {
            throw Failure.wrongCall("--skip-existing updates nothing. Leave out either it or --update-columns.");
        }
    }

    /// Identical rows can only be told apart within one transaction.
    public boolean commitsInBatches() {
        return mode == Mode.FASTAPPEND && !dropDuplicates;
    }

    /// Whether rows go through a staging table even if no server refuses one.
    public boolean needsStaging() {
        return mode == Mode.UPSERT || dropDuplicates;
    }

    /// The part of these options that decides the table's final contents, and so may not change on a resume.
    String fingerprint() {
        return List.of(keyColumns, updateColumns, skipExisting, dropDuplicates).toString();
    }

    /// The mode with its columns found among those that are loaded.
    public LoadMode resolve(TargetTable table, Topology topology) {
        return switch (mode) {
            case APPEND, FASTAPPEND -> new LoadMode.Append();
            case RELOAD -> new LoadMode.Reload();
            case UPSERT -> upsert(table, topology);
        };
    }

    private LoadMode upsert(TargetTable table, Topology topology) {
        List<Column> columns = topology.columns();
        List<Integer> key = indexes(keyColumns.isEmpty() ? table.primaryKey() : keyColumns, columns, "The key column");
        if (key.isEmpty()) {
            throw Failure.wrongCall(table.name() + " has no primary key to merge on. Name the key's columns with -K.");
        }
        for (int routed : topology.keyColumns()) {
            if (!key.contains(routed)) {
                throw keyLacks(columns.get(routed).name());
            }
        }
        List<Integer> updated = updateColumns.isEmpty()
                ? IntStream.range(0, columns.size()).boxed().toList()
                : indexes(updateColumns, columns, "The update column");
        return new LoadMode.Upsert(
                key,
                updated.stream()
                        .filter(column -> !skipExisting && !key.contains(column))
                        .toList(),
                skipExisting);
    }

    public static Failure keyLacks(String distributionColumn) {
        return Failure.wrongCall(
                "The key must contain the distribution column \"%s\", or one key could be on two shards. Add it to -K."
                        .formatted(distributionColumn));
    }

    /// Finds the columns that a flag names, in any case unless only that tells two apart.
    ///
    /// @param role starts the message about a name that is not found
    public static List<Integer> indexes(List<String> wanted, List<Column> columns, String role) {
        List<String> names = columns.stream().map(Column::name).toList();
        List<Integer> indexes = new ArrayList<>();
        for (String name : wanted) {
            List<String> alike = names.contains(name)
                    ? List.of(name)
                    : names.stream().filter(name::equalsIgnoreCase).toList();
            if (alike.size() != 1) {
                throw Failure.wrongCall("%s \"%s\" is not among the loaded columns, which are: %s."
                        .formatted(role, name, String.join(", ", names)));
            }
            indexes.add(names.indexOf(alike.getFirst()));
        }
        return indexes.stream().distinct().toList();
    }
}
