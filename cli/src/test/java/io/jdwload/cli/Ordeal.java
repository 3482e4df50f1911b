package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.jdwload.cli.Fault.Victim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/// One scenario's table through all the runs that it takes, with the checks on what each leaves.
final class Ordeal {
    private final Rig rig;
    private final Scenario scenario;
    private final Scenario.Expected expected;
    private final Warehouse warehouse;
    private final Path input;
    private final Path report;
    private boolean rerun;

    Ordeal(Rig rig, Scenario scenario) throws IOException {
        this.rig = rig;
        this.scenario = scenario;
        expected = scenario.expected();
        warehouse = rig.warehouse(scenario.kind());
        scenario.createIn(warehouse);
        input = warehouse.file("input.csv", expected.input());
        report = input.resolveSibling("report.json");
    }

    Warehouse warehouse() {
        return warehouse;
    }

    /// The arguments of the next run. Reruns need no worker, and so never wait for one to start.
    String[] nextRun(String... extra) throws IOException {
        List<String> flags = new ArrayList<>(scenario.flags(rerun));
        flags.addAll(List.of("--report", report.toString(), "--workers", rig.workers(rerun ? 0 : scenario.workers())));
        flags.addAll(List.of(extra));
        rerun = true;
        Files.deleteIfExists(report);
        return warehouse.loadArguments(input, flags.toArray(String[]::new));
    }

    Run command(String... arguments) {
        return Run.of(rig.environment(warehouse), arguments);
    }

    Run load(String... extra) throws IOException {
        return command(nextRun(extra));
    }

    Child loadInChild(String... extra) throws IOException {
        return new Child(List.of(), rig.environment(warehouse), nextRun(extra));
    }

    /// Runs the load into the fault. The servers are all up again afterwards.
    Run suffer(Fault fault, String... extra) throws IOException, InterruptedException {
        CompletableFuture<Child> coordinator = new CompletableFuture<>();
        Ambush ambush = new Ambush(fault, scenario, rig, warehouse, coordinator::join);
        rig.set(ambush);
        try {
            Run run;
            if (fault.victim() == Victim.COORDINATOR) {
                try (Child child = loadInChild(extra)) {
                    coordinator.complete(child);
                    run = child.await();
                }
            } else {
                run = load(extra);
            }
            String victim = ambush.awaitVictim();
            return run.exitCode() == 0 || fault.passes() ? run : run.says(victim);
        } finally {
            rig.set(Wiretap.Trap.NONE);
            rig.restartServers();
        }
    }

    /// Whether the ledger takes the load for finished, so that the same command would load it again.
    boolean isClosed() {
        return warehouse.control().number("SELECT count(*) FROM jdwload.load WHERE state = 'finished'") > 0;
    }

    long preparedTransactions() throws InterruptedException {
        rig.awaitQuiet(warehouse);
        return warehouse.stores().stream()
                .mapToLong(store ->
                        store.number("SELECT count(*) FROM pg_prepared_xacts WHERE database = current_database()"))
                .sum();
    }

    Run recover() throws InterruptedException {
        rig.awaitQuiet(warehouse);
        Run run = command("recover").exits(0);
        assertThat(preparedTransactions()).as("prepared transactions").isZero();
        return run;
    }

    /// Checks the table against the promise of the mode, and against the last run's report if it made one.
    void assertSoundAfter(Run run) throws IOException {
        List<String> rows = rows();
        if (scenario.isAtomic()) {
            assertRows(rows, rows.equals(expected.before()) ? expected.before() : expected.after());
        }
        Set<String> known = new HashSet<>(expected.before());
        known.addAll(expected.after());
        assertThat(rows).allMatch(known::remove, "a row of the input, once");
        if (!run.out().isEmpty()) {
            assertReportIsTrue(run, rows);
        }
    }

    private void assertReportIsTrue(Run run, List<String> rows) throws IOException {
        JsonObject json = Run.json(report);
        String committed = json.get("committed").getAsString();
        switch (committed) {
            case "none" -> assertRows(rows, expected.before());
            case "all" -> assertRows(rows, expected.after());
            case "part" ->
                assertThat(scenario.isAtomic()).as("atomic, yet " + run).isFalse();
            default -> assertThat(json.get("exitCode").getAsInt()).isEqualTo(4);
        }
        if (!committed.equals("unknown")) {
            assertThat(json.getAsJsonObject("records").get("loaded").getAsLong())
                    .as("the rows reported by " + run)
                    .isEqualTo(rows.stream()
                            .filter(row -> !row.endsWith(Scenario.OLD))
                            .count());
        }
    }

    void assertUntouched() {
        assertRows(rows(), expected.before());
    }

    void assertLoaded() {
        assertRows(rows(), expected.after());
    }

    /// Checks for each row once, each reject once and in order, and nothing else left anywhere.
    void assertComplete() throws IOException, InterruptedException {
        rig.awaitQuiet(warehouse);
        warehouse.assertTidy();
        assertLoaded();
        assertThat(Files.readAllLines(warehouse.bad())).isEqualTo(expected.rejects());
        assertThat(warehouse.reasons()).hasSameSizeAs(expected.rejects()).doesNotHaveDuplicates();
        try (Stream<Path> files = Files.list(input.getParent())) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("input.csv", "report.json", "t.bad", "t.bad.reason");
        }
        assertThat(warehouse.control().column("SELECT state FROM jdwload.load WHERE state <> 'failed'"))
                .containsExactly("finished");
    }

    private List<String> rows() {
        return warehouse.stores().stream()
                .flatMap(store -> store.column("SELECT id || ',' || v FROM t").stream())
                .sorted()
                .toList();
    }

    /// Names only the difference, since the lists are long.
    private static void assertRows(List<String> rows, List<String> wanted) {
        Set<String> missing = new TreeSet<>(wanted);
        assertThat(rows.stream().filter(row -> !missing.remove(row)))
                .as("rows too many")
                .isEmpty();
        assertThat(missing).as("rows missing").isEmpty();
    }
}
