package io.jdwload.coordinator.plan;

import io.jdwload.core.LoadMode;
import io.jdwload.core.Login;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.catalog.Topology;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.session.TableShape;
import io.jdwload.postgres.write.TableTraits;
import io.jdwload.sources.Input;
import io.jdwload.sources.InputFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/// What a load found in its files and in the catalog. Every attempt works from the same survey.
///
/// @param shape the control server's [TableShape]
/// @param columns the loaded columns, of which an upsert's key is required
/// @param sites the distributions, in the topology's order
public record Survey(
        TargetTable table,
        String shape,
        Input input,
        ValueRules rules,
        Topology topology,
        List<Column> columns,
        LoadMode mode,
        List<Site> sites,
        LoadEntry.Subject subject) {

    /// A distribution, with what its own server says of it.
    public record Site(Distribution distribution, String shape, TableTraits traits) {
        public Login login() {
            return distribution.login();
        }
    }

    /// @param watch is run every so often while the input is awaited, and may throw
    /// @param awaitReadable returns once no lock keeps a table's definition from being read
    public static Survey take(
            LoadPlan plan,
            InputFiles files,
            TargetTable table,
            Servers servers,
            Runnable watch,
            BiConsumer<Login, TableName> awaitReadable) {
        Login control = plan.logins().control();
        String shape = servers.call(control, connection -> TableShape.read(connection, table.name()));
        ValueRules rules = rulesFor(plan, table.columns(), servers);
        Input input = Input.recognise(files, plan.reading(), table.columns(), rules, watch);
        awaitReadable.accept(control, table.name());
        Topology topology = servers.call(
                control, connection -> Topology.discover(connection, table, input.columns(), plan.logins()));
        LoadMode mode = plan.writing().resolve(table, topology);
        LoadEntry.Subject subject = subjectOf(plan, table, files, input, rules, topology);
        topology.distributions().forEach(each -> awaitReadable.accept(each.login(), each.table()));
        List<Site> sites = servers.map(
                topology.distributions(),
                Distribution::login,
                (connection, distribution) -> new Site(
                        distribution,
                        TableShape.read(connection, distribution.table()),
                        TableTraits.inspect(connection, distribution.table())));
        return new Survey(
                table, shape, input, rules, topology, withKeyRequired(topology.columns(), mode), mode, sites, subject);
    }

    /// What the ledger keeps of a load, and by which a rerun is known to be the same.
    public static LoadEntry.Subject subjectOf(
            LoadPlan plan, TargetTable table, InputFiles files, Input input, ValueRules rules, Topology topology) {
        return new LoadEntry.Subject(
                table.oid(),
                table.name().quoted(),
                plan.writing().mode().toString(),
                plan.writing().independent(),
                files.keys(),
                plan.arguments(),
                input.fingerprint(),
                String.join(
                        "\n",
                        plan.reading().signature(),
                        plan.inputs().format().signature(),
                        plan.inputs().rows().toString(),
                        rules.timeZone(),
                        plan.writing().fingerprint()),
                topology.fingerprint());
    }

    /// The distinct logins of the distributions.
    public List<Login> logins() {
        return topology.distributions().stream()
                .map(Distribution::login)
                .distinct()
                .toList();
    }

    public static ValueRules rulesFor(LoadPlan plan, List<Column> columns, Servers servers) {
        Login control = plan.logins().control();
        ValueRules rules =
                servers.call(control, connection -> Catalog.valueRules(connection, plan.timeZone(), columns));
        return rules.asking((zone, span) ->
                servers.call(control, connection -> Catalog.zoneOffsets(connection, rules.timeZone(), zone, span)));
    }

    public static List<Column> withKeyRequired(List<Column> columns, LoadMode mode) {
        List<Column> result = new ArrayList<>(columns);
        if (mode instanceof LoadMode.Upsert upsert) {
            for (int key : upsert.keyColumns()) {
                result.set(
                        key,
                        new Column(columns.get(key).name(), columns.get(key).type(), true));
            }
        }
        return result;
    }
}
