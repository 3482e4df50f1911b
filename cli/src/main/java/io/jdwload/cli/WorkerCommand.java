package io.jdwload.cli;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.transport.RemoteWorker;
import io.jdwload.transport.WorkerServer;
import io.jdwload.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `jdwload worker`: a long-running node.
@Command(
        name = "worker",
        description = "Run a worker that loads for remote jdwload commands.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = false)
final class WorkerCommand implements Callable<Integer> {
    private static final int POSTGRESQL_PORT = 5432;

    private final Terminal terminal;

    @Option(
            names = "--listen",
            required = true,
            paramLabel = "HOST:PORT",
            description = "Where to accept commands and other workers. Default port: "
                    + WorkerOptions.DEFAULT_WORKER_PORT + ".")
    private String listen = "";

    @Option(
            names = "--serves",
            required = true,
            split = ",",
            paramLabel = "HOST:PORT",
            description =
                    "The only PostgreSQL servers that it connects to, spelled as in -S and in the foreign servers' options.")
    private List<String> serves = new ArrayList<>();

    @Option(names = "--insecure", description = "Accept connections without encryption or authentication. Required.")
    private boolean insecure;

    WorkerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (!insecure) {
            throw Failure.wrongCall(
                    "A worker's connections are neither encrypted nor authenticated. If only trusted hosts can reach it, add --insecure.");
        }
        Address address = Address.parse(listen, WorkerOptions.DEFAULT_WORKER_PORT);
        List<Address> servers = serves.stream()
                .map(server -> Address.parse(server, POSTGRESQL_PORT))
                .toList();
        try (WorkerServer server = new WorkerServer(address, Worker.standalone(servers, RemoteWorker::new))) {
            terminal.print("Listening on " + new Address(address.host(), server.port()) + ", serving " + servers);
            server.awaitTermination();
        }
        return ExitCode.DONE;
    }
}
