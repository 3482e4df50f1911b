package io.jdwload.cli;

import io.jdwload.coordinator.plan.Blueprint;
import io.jdwload.core.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Whether to make a missing table, and how.
final class CreationOptions {
    @Option(
            names = "--create-table",
            description =
                    "Make the table if it is missing, from the header and the values, and print its DDL. -K gives it a primary key.")
    private boolean wanted;

    @Option(
            names = "--distribute-by",
            paramLabel = "COLUMN",
            description = "Spread the new table over --shards by a hash of this column.")
    private @Nullable String distributionColumn;

    @Option(
            names = "--shards",
            paramLabel = "HOST:PORT",
            split = ",",
            description =
                    "The new table's shards. Their database has the control database's name, unless HOST:PORT/DATABASE says otherwise.")
    private List<String> shards = new ArrayList<>();

    boolean isWanted() {
        return wanted;
    }

    @Nullable
    Blueprint blueprint(List<String> primaryKey) {
        if (!wanted && (distributionColumn != null || !shards.isEmpty())) {
            throw Failure.wrongCall("--distribute-by and --shards describe a new table. Add --create-table.");
        }
        return wanted ? new Blueprint(primaryKey, distributionColumn, shards) : null;
    }
}
