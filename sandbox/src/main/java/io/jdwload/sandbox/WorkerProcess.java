package io.jdwload.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A `jdwload worker` on loopback, in a process of its own.
public final class WorkerProcess implements AutoCloseable {
    private static final String READY = "Listening on";
    private static final Duration START_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final int port;
    private final ProcessId process;
    private final Path directory;

    WorkerProcess(int port, ProcessId process, Path directory) {
        this.port = port;
        this.process = process;
        this.directory = directory;
    }

    /// Starts a worker from this JVM's class path, and returns when it listens.
    public static WorkerProcess start(PostgresServer... serves) {
        List<String> addresses = Stream.of(serves).map(PostgresServer::address).toList();
        return start(JdwloadCommand.likeThisJvm(), Loopback.freePort(), addresses);
    }

    /// `jdwload` is the command line up to the word `worker`, and `serves` holds `HOST:PORT` of each server.
    public static WorkerProcess start(List<String> jdwload, int port, List<String> serves) {
        return start(jdwload, port, serves, Directories.temporary("jdwload-worker-"));
    }

    static WorkerProcess start(List<String> jdwload, int port, List<String> serves, Path directory) {
        String address = Loopback.address(port);
        List<String> command = new ArrayList<>(jdwload);
        command.addAll(List.of("worker", "--listen", address, "--serves", String.join(",", serves), "--insecure"));
        Process process;
        try {
            // A file, not a pipe, because a sandbox's workers outlive the command that starts them.
            process = Programs.isolated(command)
                    .redirectErrorStream(true)
                    .redirectOutput(logFile(directory).toFile())
                    .start();
        } catch (IOException e) {
            Directories.delete(directory);
            throw SandboxException.cannot("start a worker", e);
        }
        var worker = new WorkerProcess(port, ProcessId.of(process.toHandle()), directory);
        ProcessId.await(START_TIMEOUT, () -> !process.isAlive() || worker.isListening());
        if (!worker.isListening()) {
            try (worker) {
                throw new SandboxException("The worker on " + address + " did not start:\n" + worker.log());
            }
        }
        return worker;
    }

    /// `HOST:PORT`.
    public String address() {
        return Loopback.address(port);
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    public boolean isRunning() {
        return process.find().isPresent();
    }

    /// All that the worker has printed.
    public String log() {
        return Programs.readLog(logFile(directory));
    }

    /// Ends the worker with SIGKILL.
    public void kill() {
        process.killTree();
    }

    /// Asks the worker to end, and kills it if it does not.
    public void stop() {
        process.find().ifPresent(ProcessHandle::destroy);
        if (!process.awaitExit(STOP_TIMEOUT)) {
            kill();
        }
    }

    @Override
    public void close() {
        stop();
        Directories.delete(directory);
    }

    ProcessId processId() {
        return process;
    }

    private boolean isListening() {
        return log().lines().anyMatch(line -> line.startsWith(READY));
    }

    private static Path logFile(Path directory) {
        return directory.resolve("log");
    }
}
