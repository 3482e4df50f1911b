package io.jdwload.sandbox;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/// The processes of one sandbox, recorded in its directory so that a later command can find them.
///
/// Until [#detach], they end with this JVM. Methods are synchronized so that an exit waits for a node that is starting.
final class Nodes implements AutoCloseable {
    private static final String STATE_FILE = "sandbox.properties";

    private final Path directory;
    private final PostgresBinaries binaries;
    private final String password;
    private final List<PostgresServer> servers = new ArrayList<>();
    private final List<WorkerProcess> workers = new ArrayList<>();
    private final List<Process> clients = new ArrayList<>();
    private volatile boolean detached;
    private boolean closed;

    private Nodes(Path directory, PostgresBinaries binaries, String password) {
        this.directory = directory;
        this.binaries = binaries;
        this.password = password;
    }

    static boolean existIn(Path directory) {
        return Files.exists(directory.resolve(STATE_FILE));
    }

    static Nodes create(Path directory, PostgresBinaries binaries) {
        try {
            try (Stream<Path> entries = Files.list(Files.createDirectories(directory))) {
                if (entries.findAny().isPresent()) {
                    throw new SandboxException(directory + " is not empty. A sandbox needs a new or empty directory.");
                }
            }
            Files.createFile(
                    Directories.create(directory).resolve(STATE_FILE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (IOException e) {
            throw SandboxException.cannot("create a sandbox in " + directory, e);
        }
        var nodes = new Nodes(directory, binaries, PostgresServer.newPassword());
        Runtime.getRuntime().addShutdownHook(new Thread(nodes::closeUnlessDetached));
        nodes.save();
        Directories.create(nodes.filesDirectory());
        return nodes;
    }

    static Nodes load(Path directory) {
        Properties state = new Properties();
        try (BufferedReader reader = Files.newBufferedReader(directory.resolve(STATE_FILE))) {
            state.load(reader);
            return restore(directory, state);
        } catch (IOException | IllegalArgumentException e) {
            throw SandboxException.cannot("read " + directory.resolve(STATE_FILE), e);
        }
    }

    synchronized List<PostgresServer> servers() {
        return List.copyOf(servers);
    }

    synchronized List<WorkerProcess> workers() {
        return List.copyOf(workers);
    }

    Path filesDirectory() {
        return directory.resolve("files");
    }

    synchronized void startServer(Map<String, String> settings) {
        requireOpen();
        servers.add(PostgresServer.start(binaries, directory.resolve(serverName(servers.size())), password, settings));
        save();
    }

    synchronized void startWorker(List<String> jdwload, List<String> serves) {
        requireOpen();
        Path home = Directories.create(directory.resolve(workerName(workers.size())));
        workers.add(WorkerProcess.start(jdwload, Loopback.freePort(), serves, home));
        save();
    }

    synchronized Process startClient(ProcessBuilder builder) throws IOException {
        requireOpen();
        Process client = builder.start();
        clients.add(client);
        return client;
    }

    void detach() {
        detached = true;
    }

    /// Ends the processes and deletes what we made. The directory stays if someone has put other things in it.
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        clients.forEach(client -> client.destroyForcibly().onExit().join());
        workers.forEach(WorkerProcess::close);
        servers.forEach(PostgresServer::close);
        Directories.delete(filesDirectory());
        Directories.delete(directory.resolve(STATE_FILE));
        boolean _ = directory.toFile().delete();
        closed = true;
    }

    private void closeUnlessDetached() {
        if (!detached) {
            close();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new SandboxException("The sandbox was stopped.");
        }
    }

    private synchronized void save() {
        Properties state = new Properties();
        state.setProperty("binaries", binaries.binDirectory().toString());
        state.setProperty("version", Integer.toString(binaries.majorVersion()));
        state.setProperty("password", password);
        for (int index = 0; index < servers.size(); index++) {
            put(
                    state,
                    serverName(index),
                    servers.get(index).port(),
                    servers.get(index).processId());
        }
        for (int index = 0; index < workers.size(); index++) {
            put(
                    state,
                    workerName(index),
                    workers.get(index).port(),
                    workers.get(index).processId());
        }
        try (Writer writer = Files.newBufferedWriter(directory.resolve(STATE_FILE))) {
            state.store(writer, null);
        } catch (IOException e) {
            throw SandboxException.cannot("write " + directory.resolve(STATE_FILE), e);
        }
    }

    private static Nodes restore(Path directory, Properties state) {
        var binaries = new PostgresBinaries(Path.of(get(state, "binaries")), Integer.parseInt(get(state, "version")));
        var nodes = new Nodes(directory, binaries, get(state, "password"));
        for (int index = 0; state.containsKey(serverName(index) + ".port"); index++) {
            String name = serverName(index);
            nodes.servers.add(new PostgresServer(
                    binaries, directory.resolve(name), port(state, name), nodes.password, processId(state, name)));
        }
        for (int index = 0; state.containsKey(workerName(index) + ".port"); index++) {
            String name = workerName(index);
            nodes.workers.add(new WorkerProcess(port(state, name), processId(state, name), directory.resolve(name)));
        }
        return nodes;
    }

    private static void put(Properties state, String node, int port, ProcessId process) {
        state.setProperty(node + ".port", Integer.toString(port));
        state.setProperty(node + ".pid", Long.toString(process.pid()));
        state.setProperty(node + ".started", Long.toString(process.startMillis()));
    }

    private static int port(Properties state, String node) {
        return Integer.parseInt(get(state, node + ".port"));
    }

    private static ProcessId processId(Properties state, String node) {
        return new ProcessId(Long.parseLong(get(state, node + ".pid")), Long.parseLong(get(state, node + ".started")));
    }

    private static String get(Properties state, String key) {
        return Optional.ofNullable(state.getProperty(key))
                .orElseThrow(() -> new IllegalArgumentException("it has no " + key));
    }

    private static String serverName(int index) {
        return index == 0 ? "control" : Sharding.foreignServer(index - 1);
    }

    private static String workerName(int index) {
        return "worker" + index;
    }
}
