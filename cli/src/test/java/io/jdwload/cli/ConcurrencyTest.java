package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ConcurrencyTest {
    private static final List<String> MODES = List.of("append", "fastappend", "reload", "upsert");

    @TempDir
    Path directory;

    private static CompletableFuture<Run> start(Supplier<Run> command) {
        return CompletableFuture.supplyAsync(
                command, task -> Thread.ofPlatform().start(task));
    }

    private static String[] flags(String mode) {
        return ("-rv 999 -b 50 --chunk-bytes 300 --connections 2 -M " + mode + (mode.equals("upsert") ? " -K id" : ""))
                .split(" ");
    }

    /// What a table holds after a load that gives these ids this value.
    private static Map<Integer, String> after(
            Map<Integer, String> before, String mode, int from, int to, String value) {
        Map<Integer, String> table = new TreeMap<>(mode.equals("reload") ? Map.of() : before);
        IntStream.range(from, to)
                .forEach(id -> table.merge(id, value, (old, next) -> mode.equals("upsert") ? next : old));
        return table;
    }

    private static List<String> rows(Map<Integer, String> table) {
        return table.entrySet().stream()
                .map(row -> "(" + row.getKey() + "," + row.getValue() + ")")
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void twoLoadsAtOnceFinishInEachPairingOfModesAsIfOneCameFirst(Kind kind) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            Path rising = warehouse.file(
                    "a.csv", IntStream.range(0, 200).mapToObj(id -> id + ",a\n").collect(Collectors.joining()));
            Path falling = warehouse.file(
                    "b.csv",
                    IntStream.range(0, 200).mapToObj(id -> (299 - id) + ",b\n").collect(Collectors.joining()));
            for (String first : MODES) {
                for (String second : MODES.subList(MODES.indexOf(first), MODES.size())) {
                    warehouse.control().execute("TRUNCATE t");
                    CompletableFuture<Run> one = start(() -> warehouse.load(rising, flags(first)));
                    warehouse.load(falling, flags(second)).exits(0);
                    one.join().exits(0);

                    assertThat(warehouse.rows())
                            .as(first + " with " + second)
                            .isIn(
                                    rows(after(after(Map.of(), first, 0, 200, "a"), second, 100, 300, "b")),
                                    rows(after(after(Map.of(), second, 100, 300, "b"), first, 0, 200, "a")));
                }
            }
            warehouse.assertTidy();
        }
    }

    @ParameterizedTest
    @CsvSource({"PLAIN,ACCESS EXCLUSIVE", "SHARDED,ACCESS EXCLUSIVE", "SHARDED,SHARE"})
    void aLockHeldBySomeoneElseIsReportedWithItsHolder(Kind kind, String mode) throws Exception {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable();
                Connection outsider = warehouse.stores().getLast().connect()) {
            outsider.createStatement()
                    .execute("SET application_name = 'month-end'; BEGIN; LOCK TABLE t IN " + mode + " MODE");
            warehouse
                    .load(Warehouse.records(0, 20), "--lock-timeout", "0")
                    .exits(1)
                    .says("month-end", "--lock-timeout", "Nothing was committed");
            outsider.createStatement().execute("COMMIT");
            assertThat(warehouse.rows()).isEmpty();
            warehouse.load(Warehouse.records(0, 20)).exits(0);
            warehouse.assertTidy();
        }
    }

    @ParameterizedTest
    @EnumSource
    void recoverAndAbandonLeaveARunningLoadAlone(Kind kind) throws Exception {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable();
                Connection outsider = warehouse.stores().getLast().connect()) {
            outsider.createStatement().execute("BEGIN; LOCK TABLE t IN SHARE MODE");
            CompletableFuture<Run> load = start(() -> warehouse.load(Warehouse.records(0, 20)));
            awaitBlockedWriter(warehouse.stores().getLast());

            warehouse.run("status").exits(0).says("running");
            warehouse.run("recover").exits(0).says("left alone");
            warehouse
                    .run("abandon", warehouse.control().text("SELECT id FROM jdwload.load"))
                    .exits(1)
                    .says("is running");
            outsider.createStatement().execute("COMMIT");

            load.join().exits(0);
            assertThat(warehouse.rows()).hasSize(20);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ALTER TABLE t ALTER id TYPE real", "input"})
    void aTableOrAFileThatChangesDuringTheLoadFailsIt(String change) throws Exception {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable();
                Connection outsider = warehouse.control().connect()) {
            outsider.createStatement().execute("BEGIN; LOCK TABLE t IN SHARE MODE");
            CompletableFuture<Run> load = start(() -> warehouse.load("1,a\n"));
            awaitBlockedWriter(warehouse.control());
            if (change.equals("input")) {
                warehouse.file("input.csv", "1,a\n2,b\n");
            } else {
                outsider.createStatement().execute(change);
            }
            outsider.createStatement().execute("COMMIT");

            load.join().exits(1).says("changed");
            assertThat(warehouse.rows()).isEmpty();
        }
    }

    @Test
    void ourOwnConnectionsDoNotWaitOnEachOtherForEver() throws IOException {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory)
                .table(
                        "id int, v text",
                        "id",
                        "CREATE FUNCTION claim() RETURNS boolean LANGUAGE sql AS 'SELECT pg_advisory_xact_lock(1) IS NOT NULL'",
                        "ALTER TABLE t ADD CHECK (claim())")) {
            warehouse
                    .load(Warehouse.records(0, 100), "--connections", "2", "--chunk-bytes", "50")
                    .exits(0)
                    .says("waiting for each other");
            assertThat(warehouse.rows()).hasSize(100);
            warehouse.assertTidy();
        }
    }

    private static void awaitBlockedWriter(TestDatabase store) throws InterruptedException {
        while (store.number(
                        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'")
                == 0) {
            Thread.sleep(20);
        }
    }
}
