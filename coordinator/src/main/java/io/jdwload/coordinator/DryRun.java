package io.jdwload.coordinator;

import io.jdwload.coordinator.attempt.Capacity;
import io.jdwload.coordinator.attempt.Crew;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.book.LedgerBook;
import io.jdwload.coordinator.book.Leftovers;
import io.jdwload.coordinator.book.Resumption;
import io.jdwload.coordinator.create.NewTable;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.preflight.Preflight;
import io.jdwload.coordinator.preflight.Trial;
import io.jdwload.coordinator.rejects.RejectFiles;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.DryRunReport;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.catalog.Topology;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.write.Readiness;
import io.jdwload.postgres.write.WritePlan;
import io.jdwload.sources.Input;
import io.jdwload.sources.InputFiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Goes through a load without writing anything, and gathers all that would stop it.
///
/// A step that fails is noted, and only the steps that need its result are left out.
public final class DryRun {
    private final LoadPlan plan;
    private final Servers servers = new Servers();
    private final Preflight preflight;
    /// By message, since several steps can meet the same fault.
    private final Map<String, Failure> obstacles = new LinkedHashMap<>();

    private final Objections objections = failure -> obstacles.putIfAbsent(failure.getMessage(), failure);
    private final Map<String, String> details = new LinkedHashMap<>();
    private String tableName;
    private String ddl = "";
    private DryRunReport.@Nullable Forecast forecast;

    public DryRun(LoadPlan plan, List<Crew.Candidate> workers, LoadListener listener, Cancellation cancellation) {
        this.plan = plan;
        preflight = new Preflight(plan, workers, servers, listener, cancellation, objections);
        tableName = plan.table().toString();
    }

    public DryRunReport run() {
        Optional<InputFiles> files = objections.attempt(() -> InputFiles.find(plan.inputs()));
        try (servers) {
            files.ifPresent(found -> objections.check(() -> RejectFiles.choose(plan.rejectFile(), found)));
            if (!objections.check(() -> examine(files))) {
                objections.check(() -> preflight.checkServers(List.of()));
            }
        } catch (Failure interruption) {
            obstacles.clear();
            objections.raise(interruption);
        } finally {
            files.ifPresent(InputFiles::close);
        }
        return new DryRunReport(
                tableName, plan.writing().mode(), ddl, details, forecast, List.copyOf(obstacles.values()));
    }

    private void examine(Optional<InputFiles> files) {
        NewTable.ifMissing(preflight).ifPresentOrElse(table -> examineNew(table, files), () -> examineExisting(files));
    }

    private void examineNew(NewTable table, Optional<InputFiles> files) {
        tableName = table.name().toString();
        describeLedger(preflight.checkServers(table.logins()));
        files.flatMap(found -> objections.attempt(() -> table.design(found))).ifPresent(design -> {
            ddl = table.rehearse(design);
            describe(design.input(), design.input().columns());
            convert(
                    design.input(),
                    design.input().columns(),
                    design.rules(),
                    design.routing(),
                    table.distributions(design));
        });
    }

    private void examineExisting(Optional<InputFiles> files) {
        TargetTable table = preflight.onControl(control -> Catalog.describe(control, plan.table(), objections));
        tableName = table.name().toString();
        Optional<ValueRules> rules = objections.attempt(() -> Survey.rulesFor(plan, table.columns(), servers));
        Optional<Input> input = files.flatMap(found -> rules.flatMap(known -> objections.attempt(() ->
                Input.recognise(found, plan.reading(), table.columns(), known, preflight.cancellation()::check))));
        input.ifPresent(found -> describe(found, table.columns()));

        List<Column> loaded = input.map(Input::columns).orElse(table.columns());
        Topology topology =
                preflight.onControl(control -> Topology.discover(control, table, loaded, plan.logins(), objections));
        topology.route().ifPresent(route -> details.put("Route", route));
        LoadMode mode = objections
                .attempt(() -> plan.writing().resolve(table, topology))
                .orElse(new LoadMode.Append());
        checkDistributions(topology, mode);
        input.ifPresent(found -> {
            objections.check(() -> checkResumption(
                    table, Survey.subjectOf(plan, table, files.orElseThrow(), found, rules.orElseThrow(), topology)));
            List<Column> columns = Survey.withKeyRequired(topology.columns(), mode);
            convert(found, columns, rules.orElseThrow(), topology.routing(), topology.distributions());
        });
    }

    private void checkDistributions(Topology topology, LoadMode mode) {
        List<Distribution> distributions = topology.distributions();
        Capacity capacity = preflight.checkServers(
                distributions.stream().map(Distribution::login).toList());
        describeLedger(capacity);
        for (Distribution distribution : distributions) {
            Login login = distribution.login();
            if (capacity.facts().containsKey(login)) {
                WritePlan writing = new WritePlan(
                        distribution.table(),
                        distribution.rename(topology.columns()),
                        mode,
                        plan.writing().needsStaging(),
                        plan.writing().dropDuplicates(),
                        true,
                        true,
                        false);
                objections.check(() -> servers.run(
                        login,
                        connection -> new Readiness(connection, login, writing, objections)
                                .check(!capacity.withoutStaging().contains(login))));
            }
        }
    }

    /// An unfinished load that has committed nothing is closed by the next, and so is in nobody's way.
    private void checkResumption(TargetTable table, LoadEntry.Subject subject) {
        for (LoadEntry entry : Leftovers.find(servers, plan.logins().control(), table)) {
            if (Resumption.concerns(entry, subject.inputs())) {
                Holdings holdings =
                        LedgerBook.open(servers, plan.logins(), entry).peek();
                if (!holdings.isEmpty() || entry.standing().decidedAttempt() >= 0) {
                    Resumption.checkSame(entry, subject);
                    Resumption.checkIntact(entry.id(), holdings);
                    details.put(
                            "Resumes",
                            "load %s, which has committed %s"
                                    .formatted(
                                            entry.id(),
                                            Plural.of(holdings.counts().loaded(), "row")));
                }
            }
        }
    }

    private void convert(
            Input input, List<Column> columns, ValueRules rules, Routing routing, List<Distribution> distributions) {
        objections.check(() -> forecast = Trial.run(preflight, input, columns, rules, routing, distributions));
    }

    private void describe(Input input, List<Column> tableColumns) {
        details.put("Read", input.description());
        details.put("Fields", input.mapping());
        List<String> absent = tableColumns.stream()
                .filter(column -> !input.columns().contains(column))
                .map(Column::name)
                .toList();
        if (!absent.isEmpty()) {
            details.put("Defaults", "for " + String.join(", ", absent));
        }
    }

    private void describeLedger(Capacity capacity) {
        if (!capacity.facts().isEmpty()) {
            details.put("Ledger", capacity.hasLedger() ? "present, or may be created" : capacity.lackOfLedger());
        }
    }
}
