package io.jdwload.coordinator.create;

import io.jdwload.coordinator.plan.Blueprint;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Mode;
import io.jdwload.coordinator.preflight.Preflight;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.create.Creation;
import io.jdwload.postgres.create.Shard;
import io.jdwload.sources.InputFiles;
import java.util.List;
import java.util.Optional;

/// A table that is missing, and that the plan says to make.
public final class NewTable {
    private final Preflight preflight;
    private final Blueprint blueprint;
    private final Login control;
    private final TableName name;
    private final List<Shard> shards;

    private NewTable(Preflight preflight, Blueprint blueprint, TableName name) {
        LoadPlan plan = preflight.plan();
        if (plan.writing().mode() == Mode.UPSERT && blueprint.primaryKey().isEmpty()) {
            throw Failure.wrongCall("A new table has no key to merge on. Name the key's columns with -K.");
        }
        this.preflight = preflight;
        this.blueprint = blueprint;
        this.control = plan.logins().control();
        this.name = name;
        shards = preflight.onControl(connection -> Shard.resolve(connection, plan.logins(), blueprint.shards()));
    }

    public static Optional<NewTable> ifMissing(Preflight preflight) {
        Blueprint blueprint = preflight.plan().blueprint();
        if (blueprint == null) {
            return Optional.empty();
        }
        return preflight
                .onControl(connection ->
                        Catalog.nameIfMissing(connection, preflight.plan().table()))
                .map(name -> new NewTable(preflight, blueprint, name));
    }

    public TableName name() {
        return name;
    }

    /// The login of each distribution that it will have.
    public List<Login> logins() {
        return shards.isEmpty()
                ? List.of(control)
                : shards.stream().map(Shard::login).toList();
    }

    public List<Distribution> distributions(Design design) {
        List<String> columns =
                design.input().columns().stream().map(Column::name).toList();
        return logins().stream()
                .map(login -> new Distribution(login, name, columns))
                .toList();
    }

    public Design design(InputFiles files) {
        return new Designer(preflight, blueprint, files).design(name);
    }

    /// Makes the table and shows its DDL, unless the load could not follow or another command has been quicker.
    public void create(InputFiles files) {
        preflight.checkServers(logins());
        try (Creation creation = new Creation(control, design(files).table(), shards)) {
            if (creation.begin()) {
                creation.prepare(preflight.objections());
                preflight.cancellation().check();
                creation.commit();
                preflight.listener().created(creation.ddl());
            }
        }
    }

    /// Has the servers try the DDL, rolls it back, and gives it.
    public String rehearse(Design design) {
        try (Creation creation = new Creation(control, design.table(), shards)) {
            creation.prepare(preflight.objections());
            return creation.ddl();
        }
    }
}
