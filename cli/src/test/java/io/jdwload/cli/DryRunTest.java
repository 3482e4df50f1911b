package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.sandbox.Loopback;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunTest {
    @TempDir
    Path directory;

    @Test
    void itForetellsTheLoadAndLeavesNoTrace() throws IOException {
        try (Warehouse warehouse = new Warehouse(Kind.SHARDED, directory)) {
            warehouse.table("id int, v text, note text DEFAULT 'x'", "id");
            String content = "ID;V\n" + Warehouse.records(0, 2000).replace(',', ';') + "x;a\n1;2;3\ny;b\n";
            Path report = directory.resolve("report.json");
            String[] flags = {"-rv", "3", "--chunk-bytes", "500", "--report", report.toString()};

            warehouse
                    .load(content, with(flags, "--dry-run"))
                    .exits(0)
                    .says(
                            "append of public.t would go ahead",
                            "delimiter ';'",
                            "1 id, 2 v",
                            "for note",
                            "2,003 read = 2,000 to send + 3 rejected",
                            "2 INVALID_VALUE in id",
                            "input.csv:2002: column \"id\"",
                            "Only a real load checks constraints");

            assertThat(warehouse.rows()).isEmpty();
            assertThat(warehouse.databases())
                    .allMatch(database -> database.text("SELECT to_regnamespace('jdwload')") == null);
            assertThat(directory.toFile().list()).containsExactlyInAnyOrder("input.csv", "report.json");
            JsonObject foretold = Run.json(report);
            warehouse.load(content, flags).exits(0);
            assertThat(List.of("distributions", "firstRejects"))
                    .allSatisfy(key -> assertThat(foretold.get(key))
                            .isEqualTo(Run.json(report).get(key)));
        }
    }

    @Test
    void itsExitCodeIsTheLoads() {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            String badStart = "x,a\n" + Warehouse.records(0, 99);
            assertBothExit(3, warehouse, badStart, "-rv 0");
            assertBothExit(3, warehouse, badStart, "-rt percentage -rv 5 -rs 10");
            assertBothExit(3, warehouse, ",a\n", "-M upsert");
            assertBothExit(1, warehouse, "1,a\n", "--expect-rows 2");
            assertBothExit(1, warehouse, "", "-M reload");
            assertBothExit(2, warehouse, "id,w\n1,a\n", "--header");
            assertBothExit(0, warehouse, badStart, "-rt percentage -rv 5");
        }
    }

    @Test
    void itGivesEveryCureAtOnce() throws IOException {
        try (Warehouse warehouse = new Warehouse(Kind.SHARDED, directory).keyedTable()) {
            String role = "reader_" + warehouse.control().name();
            warehouse
                    .databases()
                    .forEach(database -> database.execute("CREATE ROLE " + role + " LOGIN PASSWORD 'hunter2'"));
            warehouse
                    .control()
                    .execute(
                            "CREATE USER MAPPING FOR %s SERVER shard0 OPTIONS (password 'hunter2')".formatted(role),
                            "CREATE USER MAPPING FOR %s SERVER shard1 OPTIONS (password 'wrong')".formatted(role),
                            "GRANT USAGE ON FOREIGN SERVER shard0, shard1 TO " + role);
            String worker = "127.0.0.1:" + Loopback.freePort();
            String secondWorker = "127.0.0.1:" + Loopback.freePort();

            Run run = warehouse.load(
                    "1,a\nx,b\n",
                    ("--dry-run -M upsert -K id -U %s -P hunter2 --workers %s,%s".formatted(role, worker, secondWorker))
                            .split(" "));

            run.exits(1)
                    .says(
                            "may not load into public.t. Have its owner run: GRANT INSERT",
                            "may not load into public.t on "
                                    + warehouse.stores().getFirst(),
                            "GRANT SELECT, UPDATE ON \"public\".\"t\"",
                            "Cannot log in to "
                                    + warehouse.stores().getLast().server().address(),
                            "Cannot reach worker " + worker,
                            "Cannot reach worker " + secondWorker,
                            warehouse.control() + " has no ledger",
                            warehouse.stores().getFirst() + " has no ledger",
                            "Too many rejects: 1 in 2");
            assertThat(run.err().lines()).doesNotHaveDuplicates().noneMatch(line -> line.contains("hunter2"));
        }
    }

    @Test
    void followingItsCuresIsEnoughForEachMode() {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory)) {
            warehouse.table("id int PRIMARY KEY, v text, n serial", "id");
            TestDatabase database = warehouse.control();
            String role = "loader_" + database.name();
            database.execute("CREATE ROLE " + role + " LOGIN PASSWORD 'p'");
            for (String mode : List.of("append", "upsert", "reload")) {
                String[] flags = {"-M", mode, "-U", role, "-P", "p"};
                String cures = warehouse
                        .load("id,v\n1," + mode, with(flags, "--dry-run"))
                        .exits(1)
                        .err();

                Pattern.compile("GRANT .*")
                        .matcher(cures.replace("grant TRUNCATE on it.", "GRANT TRUNCATE ON t TO " + role))
                        .results()
                        .forEach(grant -> database.execute(grant.group()));

                warehouse
                        .load("id,v\n1," + mode, with(flags, "--dry-run"))
                        .exits(0)
                        .says("cannot be resumed");
                warehouse.load("id,v\n1," + mode, flags).exits(0);
                assertThat(database.column("SELECT v FROM t")).containsExactly(mode);
            }
        }
    }

    @Test
    void aMissingFileOrTableHidesNoOtherFault() {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory)) {
            TestDatabase database = warehouse.control();
            database.execute("ALTER DATABASE " + database.name() + " SET default_transaction_read_only = on");

            warehouse
                    .load(directory.resolve("absent.csv"), "--dry-run")
                    .exits(2)
                    .says("for 3 reasons", "absent.csv", "There is no table t", "is read-only");
        }
    }

    @Test
    void itSeesWhetherAnUnfinishedLoadWouldResume() {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            Path input = warehouse.file("input.csv", Warehouse.records(0, 100) + "x,a\n");
            String[] flags = {"-M", "fastappend", "-rv", "1", "--dry-run"};
            warehouse
                    .control()
                    .execute(
                            """
                    CREATE FUNCTION stop() RETURNS trigger LANGUAGE plpgsql AS
                    'BEGIN RAISE disk_full; END'""",
                            "CREATE TRIGGER stop BEFORE INSERT ON t FOR EACH ROW WHEN (new.id = 90) EXECUTE FUNCTION stop()");
            warehouse
                    .load(input, "-M", "fastappend", "-rv", "1", "-b", "30", "--chunk-bytes", "200")
                    .exits(1);

            warehouse
                    .load(input, flags)
                    .exits(0)
                    .says("which has committed " + warehouse.rows().size() + " rows");
            warehouse.load(input, with(flags, "-E")).exits(1).says("cannot be resumed", "jdwload abandon");
        }
    }

    private static void assertBothExit(int code, Warehouse warehouse, String content, String flags) {
        warehouse.load(content, with(flags.split(" "), "--dry-run")).exits(code);
        warehouse.load(content, flags.split(" ")).exits(code);
    }

    private static String[] with(String[] flags, String flag) {
        return Stream.concat(Stream.of(flags), Stream.of(flag)).toArray(String[]::new);
    }
}
