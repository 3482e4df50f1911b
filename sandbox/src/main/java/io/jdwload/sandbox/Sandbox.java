package io.jdwload.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/// A whole cluster on loopback: a control server, shard servers joined to it by postgres_fdw, and worker processes.
///
/// All its servers have one generated password. It ends at [#close] or when this JVM exits, unless it is detached.
public final class Sandbox extends Sharding<Database> implements AutoCloseable {
    private static final String DATABASE = "postgres";

    private final Nodes nodes;

    private Sandbox(Nodes nodes, List<Database> databases) {
        super(databases.getFirst(), databases.subList(1, databases.size()));
        this.nodes = nodes;
    }

    /// Starts the servers in a new or empty directory. `settings` are lines of their postgresql.conf.
    public static Sandbox start(
            Path directory, PostgresBinaries binaries, int shardCount, Map<String, String> settings) {
        Nodes nodes = Nodes.create(directory.toAbsolutePath().normalize(), binaries);
        try {
            for (int server = 0; server <= shardCount; server++) {
                nodes.startServer(settings);
            }
            Sandbox sandbox = of(nodes);
            sandbox.join();
            return sandbox;
        } catch (SandboxException e) {
            nodes.close();
            throw e;
        }
    }

    public static boolean existsIn(Path directory) {
        return Nodes.existIn(directory);
    }

    /// The sandbox that an earlier command left in `directory`, if all its servers are running.
    public static Optional<Sandbox> findRunning(Path directory) {
        return Optional.of(directory.toAbsolutePath())
                .filter(Sandbox::existsIn)
                .map(Nodes::load)
                .filter(nodes -> !nodes.servers().isEmpty())
                .filter(nodes -> nodes.servers().stream().allMatch(PostgresServer::isRunning))
                .map(Sandbox::of);
    }

    /// Ends whatever is left of the sandbox in `directory`, and deletes its data.
    public static void stop(Path directory) {
        Nodes.load(directory.toAbsolutePath()).close();
    }

    private static Sandbox of(Nodes nodes) {
        return new Sandbox(
                nodes,
                nodes.servers().stream()
                        .map(server -> server.database(DATABASE))
                        .toList());
    }

    /// Starts one worker for each shard, serving that shard and the control server.
    /// `jdwload` is the command line up to the word `worker`.
    public void startWorkers(List<String> jdwload) {
        for (Database shard : shards()) {
            nodes.startWorker(
                    jdwload,
                    List.of(shard.server().address(), control().server().address()));
        }
    }

    /// The control server, then the shards.
    public List<PostgresServer> servers() {
        return nodes.servers();
    }

    public List<WorkerProcess> workers() {
        return nodes.workers();
    }

    /// The workers as `--workers` takes them.
    public String workerAddresses() {
        return workers().stream().map(WorkerProcess::address).collect(Collectors.joining(","));
    }

    /// A directory for files that should go when the sandbox does.
    public Path files() {
        return nodes.filesDirectory();
    }

    /// A command that runs in [#files], with the `PG*` variables that lead to the control server.
    public ProcessBuilder client(List<String> command) {
        ProcessBuilder client = Programs.isolated(command).directory(files().toFile());
        client.environment().putAll(control().environment());
        return client;
    }

    /// Starts a process that does not outlive the sandbox.
    public Process run(ProcessBuilder client) throws IOException {
        return nodes.startClient(client);
    }

    /// Lets the sandbox outlive this JVM.
    public void detach() {
        nodes.detach();
    }

    @Override
    public void close() {
        nodes.close();
    }
}
