package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.sandbox.Loopback;
import io.jdwload.sandbox.WorkerProcess;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PoolerTest {
    private static final String ROLE = "pooled";
    private static final String PASSWORD = "p@:/ %#x";

    @TempDir
    Path directory;

    private Warehouse warehouse;
    private PgBouncer pooler;
    private final List<String> printed = new ArrayList<>();

    /// Every server is reached through the pooler, and no password is kept in a user mapping.
    private void start(Kind kind) throws IOException, InterruptedException {
        PgBouncer.assumeInstalled();
        warehouse = new Warehouse(kind, directory).keyedTable();
        for (TestDatabase database : warehouse.databases()) {
            database.execute("CREATE ROLE %s LOGIN SUPERUSER PASSWORD '%s'".formatted(ROLE, PASSWORD));
        }
        pooler = new PgBouncer(warehouse.databases(), ROLE, PASSWORD);
        for (String server : warehouse.control().column("SELECT srvname::text FROM pg_foreign_server")) {
            warehouse
                    .control()
                    .execute(
                            "ALTER SERVER %s OPTIONS (SET port '%d')".formatted(server, pooler.port()),
                            "CREATE USER MAPPING FOR %s SERVER %s".formatted(ROLE, server));
        }
    }

    @AfterEach
    void stop() {
        if (pooler != null) {
            pooler.close();
            warehouse.close();
            warehouse
                    .databases()
                    .forEach(database -> database.server().database("postgres").execute("DROP ROLE " + ROLE));
        }
    }

    /// Loads with one record in each chunk.
    private Run load(Map<String, String> secret, String content, String flags) {
        Map<String, String> environment = new HashMap<>(secret);
        environment.putAll(Map.of(
                "PGHOST",
                Loopback.HOST,
                "PGPORT",
                Integer.toString(pooler.port()),
                "PGUSER",
                ROLE,
                "PGDATABASE",
                warehouse.control().name()));
        Path report = directory.resolve("report.json");
        String all = "--chunk-bytes 1 --connections 2 --report " + report + " " + flags;
        Run run = Run.of(environment, warehouse.loadArguments(warehouse.file("input.csv", content), all.split(" ")));
        printed.add(run + Run.of(environment, "status").toString() + read(report));
        return run;
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void loadInEveryMode(Map<String, String> secret, String flags) throws IOException {
        load(secret, Warehouse.records(1, 21).replace('v', 'w'), "-M upsert -K id" + flags)
                .exits(0);
        assertHolds(Warehouse.records(1, 21).replace('v', 'w'));
        load(secret, Warehouse.records(1, 21), "-M upsert -K id" + flags).exits(0);
        assertHolds(Warehouse.records(1, 21));
        load(secret, Warehouse.records(20, 41), "-M append -rv 1" + flags)
                .exits(0)
                .says("DUPLICATE_KEY");
        load(secret, Warehouse.records(40, 61), "-M fastappend -b 4 -rv 1" + flags)
                .exits(0)
                .says("DUPLICATE_KEY");
        assertHolds(Warehouse.records(1, 61));
        load(secret, Warehouse.records(1, 21), "-M reload" + flags).exits(0);
        load(secret, "x,y\n", "-M append" + flags).exits(3).says("run it again");
        assertHolds(Warehouse.records(1, 21));
        warehouse.assertTidy();
    }

    private void assertHolds(String records) {
        assertThat(warehouse.stores().stream().flatMap(store -> store.column("SELECT id || ',' || v FROM t").stream()))
                .containsExactlyInAnyOrderElementsOf(records.lines().toList());
    }

    private void assertPasswordIsNowhere() {
        printed.addAll(warehouse.control().column("SELECT load::text FROM jdwload.load"));
        assertThat(String.join("\n", printed)).doesNotContain("p@:", "%#x", URLEncoder.encode("p@:/", UTF_8));
    }

    @Test
    void everyModeLoadsAPlainTableWithThePasswordInTheEnvironment() throws Exception {
        start(Kind.PLAIN);

        loadInEveryMode(Map.of("PGPASSWORD", PASSWORD), "");

        load(Map.of("PGPASSWORD", PASSWORD + "?"), "1,a\n", "-M append")
                .exits(1)
                .says("Cannot log in");
        assertPasswordIsNowhere();
    }

    @Test
    void aLoadOutlivesACrashOfTheServerBehindThePooler() throws Exception {
        start(Kind.PLAIN);
        TestDatabase database = warehouse.control();
        try (Connection outsider = database.connect()) {
            outsider.createStatement().execute("BEGIN; LOCK TABLE t IN SHARE MODE");
            CompletableFuture<Run> load =
                    Background.call(() -> load(Map.of("PGPASSWORD", PASSWORD), "1,a\n", "-M append"));
            String blocked = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'relation'";
            assertThat(Background.await(Duration.ofSeconds(30), () -> load.isDone() || database.number(blocked) == 2))
                    .isTrue();

            database.server().crash();
            database.server().restart();

            load.join().exits(0).says("Trying again");
        }
        assertHolds("1,a\n");
    }

    @Test
    void everyModeLoadsShardsThroughAWorkerWithThePasswordInAFile() throws Exception {
        start(Kind.SHARDED);
        Path pgpass = warehouse.file(".pgpass", "*:*:*:%s:%s\n".formatted(ROLE, PASSWORD.replace(":", "\\:")));
        Files.setPosixFilePermissions(pgpass, PosixFilePermissions.fromString("rw-------"));

        try (WorkerProcess worker =
                WorkerProcess.start(Child.command(List.of()), Loopback.freePort(), List.of(pooler.address()))) {
            loadInEveryMode(Map.of("PGPASSFILE", pgpass.toString()), " --workers " + worker.address());
            printed.add(worker.log());
        }

        assertPasswordIsNowhere();
    }
}
