package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.postgres.ledger.LedgerSchema;
import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.Loopback;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.sandbox.SandboxException;
import io.jdwload.sandbox.Sharding;
import io.jdwload.sandbox.WorkerProcess;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A plain and a sharded warehouse whose servers jdwload reaches only through [Wiretap]s, and workers for them. Tests
/// share one, since starting it costs more than they do.
final class Rig implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int WORKERS = 2;

    /// Small enough to show that memory is bounded in bytes.
    static final List<String> SMALL_HEAP = List.of("-Xmx128m", "-XX:MaxDirectMemorySize=96m");

    private final Path directory;
    private final List<Wiretap> taps = new ArrayList<>();
    private final Map<Kind, Warehouse> warehouses = new HashMap<>();
    private final List<Integer> workerPorts =
            Stream.generate(Loopback::freePort).limit(WORKERS).toList();
    private final Map<Integer, WorkerProcess> workers = new ConcurrentHashMap<>();

    Rig(Path directory) throws IOException {
        this.directory = directory;
        for (int server = 0; server < 3; server++) {
            try (TestDatabase database = TestDatabase.create(server)) {
                taps.add(new Wiretap(database.server()));
            }
        }
    }

    /// A warehouse without a table or files, and with an empty ledger.
    Warehouse warehouse(Kind kind) throws IOException {
        set(Wiretap.Trap.NONE);
        try (Stream<Path> files = Files.list(directory)) {
            files.forEach(Directories::delete);
        }
        Warehouse warehouse = warehouses.computeIfAbsent(kind, this::create);
        for (TestDatabase database : warehouse.databases()) {
            // A failed test must not take the later ones with it.
            database.execute(database.column("SELECT format('ROLLBACK PREPARED %L', gid) FROM pg_prepared_xacts"
                            + " WHERE database = current_database()")
                    .toArray(String[]::new));
            database.execute("DROP TABLE IF EXISTS t; TRUNCATE jdwload.load, jdwload.fence, jdwload.batch");
        }
        return warehouse;
    }

    private Warehouse create(Kind kind) {
        Warehouse warehouse = new Warehouse(kind, directory);
        warehouse.databases().forEach(database -> database.execute(LedgerSchema.script()));
        for (int shard = 0; kind == Kind.SHARDED && shard < shards().size(); shard++) {
            warehouse
                    .control()
                    .execute("ALTER SERVER %s OPTIONS (SET port '%d')"
                            .formatted(
                                    Sharding.foreignServer(shard),
                                    shards().get(shard).port()));
        }
        return warehouse;
    }

    /// The variables that lead jdwload to the warehouse, through the control server's tap.
    Map<String, String> environment(Warehouse warehouse) {
        Map<String, String> environment = new HashMap<>(warehouse.control().environment());
        environment.put("PGPORT", Integer.toString(control().port()));
        return environment;
    }

    Wiretap control() {
        return taps.getFirst();
    }

    List<Wiretap> shards() {
        return taps.subList(1, taps.size());
    }

    void set(Wiretap.Trap trap) {
        taps.forEach(tap -> tap.set(trap));
    }

    void cutAll() {
        taps.forEach(Wiretap::cutAll);
    }

    /// Starts the worker unless it is running. Each serves every server, and keeps its address.
    WorkerProcess worker(int index) {
        WorkerProcess worker = workers.get(index);
        if (worker == null || !worker.isRunning()) {
            Optional.ofNullable(worker).ifPresent(WorkerProcess::close);
            List<String> servers = taps.stream().map(Wiretap::address).toList();
            worker = WorkerProcess.start(Child.command(SMALL_HEAP), workerPorts.get(index), servers);
            workers.put(index, worker);
        }
        return worker;
    }

    /// The value of `--workers` for the first `count` of them.
    String workers(int count) {
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(index -> worker(index).address())
                .collect(Collectors.joining(","));
    }

    void restartServers() {
        taps.stream().map(Wiretap::server).filter(server -> !server.isRunning()).forEach(Rig::restart);
    }

    /// Crash recovery fails, the first time only, if the rollback of a new unlogged table had not reached the WAL.
    private static void restart(PostgresServer server) {
        try {
            server.restart();
        } catch (SandboxException e) {
            assertThat(server.log().lines().toList().reversed().stream().filter(line -> line.contains("FATAL")))
                    .as(e.getMessage())
                    .first()
                    .asString()
                    .endsWith("File exists");
            server.restart();
        }
    }

    /// Waits until no session of jdwload is left, as must happen by itself however a command ends.
    void awaitQuiet(Warehouse warehouse) throws InterruptedException {
        String sql = "SELECT concat_ws(' ', application_name, state, query) FROM pg_stat_activity"
                + " WHERE application_name LIKE 'jdwload%' AND datname = current_database()";
        for (TestDatabase database : warehouse.databases()) {
            if (!Background.await(PATIENCE, () -> database.column(sql).isEmpty())) {
                assertThat(database.column(sql)).as("sessions left behind").isEmpty();
            }
        }
    }

    @Override
    public void close() throws IOException {
        workers.values().forEach(WorkerProcess::close);
        for (Wiretap tap : taps) {
            tap.close();
        }
        restartServers();
        warehouses.values().forEach(Warehouse::close);
    }
}
