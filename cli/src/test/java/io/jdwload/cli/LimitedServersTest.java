package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.sandbox.Database;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LimitedServersTest {
    @TempDir
    Path directory;

    /// Makes a role with only INSERT on `t`, and gives the flags that log in as it.
    private static String[] asInserter(Warehouse warehouse, String... flags) {
        return Stream.concat(
                        Stream.of("-U", "inserter_" + warehouse.control().name(), "-P", "p@:/ %#x"), Stream.of(flags))
                .toArray(String[]::new);
    }

    private static void createInserter(Warehouse warehouse) {
        String role = "inserter_" + warehouse.control().name();
        warehouse
                .databases()
                .forEach(database -> database.execute(
                        "CREATE ROLE " + role + " LOGIN PASSWORD 'p@:/ %#x'", "GRANT INSERT ON t TO " + role));
    }

    @ParameterizedTest
    @EnumSource
    void aRoleWithOnlyInsertLoadsInOneCommitAndGetsItsRejects(Kind kind) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            createInserter(warehouse);
            String input = Warehouse.records(0, 200) + "7,again\n";

            warehouse
                    .load(input, asInserter(warehouse, "-M", "fastappend", "-b", "10", "--chunk-bytes", "50"))
                    .exits(3);
            assertThat(warehouse.rows()).isEmpty();

            warehouse
                    .load(input, asInserter(warehouse, "-M", "fastappend", "-rv", "1"))
                    .exits(0)
                    .says("cannot be resumed");
            assertThat(warehouse.rows()).hasSize(200);
            assertThat(warehouse.reasons()).containsExactly("201 DUPLICATE_KEY");
        }
    }

    @Test
    void anAtomicLoadOfShardsNeedsALedgerWhichAnAdministratorCanProvide() {
        try (Warehouse warehouse = new Warehouse(Kind.SHARDED, directory).keyedTable()) {
            createInserter(warehouse);
            warehouse
                    .load(Warehouse.records(0, 20), asInserter(warehouse))
                    .exits(1)
                    .says("jdwload ledger", "-m");

            String script = warehouse.run("ledger").exits(0).out();
            warehouse.databases().forEach(database -> database.execute(script));
            warehouse.load("100,by the administrator\n").exits(0);
            warehouse
                    .load(Warehouse.records(0, 20), asInserter(warehouse))
                    .exits(0)
                    .says("two-phase commit");

            assertThat(warehouse.rows()).hasSize(21);
            String[] status = Stream.concat(Stream.of("status"), Stream.of(asInserter(warehouse)))
                    .toArray(String[]::new);
            assertThat(warehouse.run(status).out().lines())
                    .as("a heading and the role's own load")
                    .hasSize(2);
        }
    }

    @Test
    void aDatabaseThatPublishesAllTablesGetsNoLedgerUnasked() {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            warehouse.control().execute("CREATE PUBLICATION everything FOR ALL TABLES");
            warehouse.load("1,a\n").exits(0);
            assertThat(warehouse.control().text("SELECT to_regnamespace('jdwload')"))
                    .isNull();
        }
    }

    @Test
    void aLedgerOfALaterVersionIsRefused() {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            warehouse.load("1,a\n").exits(0);
            warehouse.control().execute("UPDATE jdwload.version SET version = 99");
            warehouse.load("2,a\n").exits(1).says("version 99", "Upgrade jdwload");
        }
    }

    @Test
    void aShardThatCannotPrepareIsNamedUpFrontWithItsCures() {
        try (PostgresServer limited = PostgresServer.start(
                        TestDatabase.binaries(), Map.of("max_prepared_transactions", "0", "fsync", "off"));
                Warehouse warehouse = new Warehouse(Kind.SHARDED, directory).keyedTable()) {
            Database shard = limited.database("postgres");
            shard.execute("CREATE TABLE t (id int, v text)");
            warehouse
                    .control()
                    .execute(
                            "ALTER SERVER shard1 OPTIONS (SET port '%d', SET dbname 'postgres')"
                                    .formatted(limited.port()),
                            "ALTER USER MAPPING FOR CURRENT_USER SERVER shard1 OPTIONS (SET password '%s')"
                                    .formatted(limited.password()));

            warehouse
                    .load(Warehouse.records(0, 20))
                    .exits(1)
                    .says(limited.address(), "max_prepared_transactions", "-m");
            assertThat(warehouse.rows()).isEmpty();
            warehouse.load(Warehouse.records(0, 20), "-m").exits(0);
            assertThat(warehouse.rows()).hasSize(20);

            Run.of(
                            shard.environment(),
                            warehouse.loadArguments(warehouse.file("one.csv", "1,a\n"), "--connections", "2"))
                    .exits(0)
                    .says("1 connection ");
        }
    }
}
