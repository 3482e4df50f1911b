package io.jdwload.cli;

import io.jdwload.core.Failure;
import io.jdwload.sandbox.JdwloadCommand;
import io.jdwload.sandbox.PostgresBinaries;
import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.SandboxException;
import io.jdwload.sandbox.Sharding;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The shape of a local cluster, for `sandbox start` and `demo`.
final class ClusterOptions {
    private static final int MAX_SHARDS = 32;

    @Option(names = "--shards", paramLabel = "N", description = "How many shards, each with a worker. Default: 2.")
    private int shardCount = 2;

    @Option(
            names = "--pg-bin",
            paramLabel = "DIR",
            description = "PostgreSQL's programs. Default: the newest installed, else the bundled 18.")
    private @Nullable Path binDirectory;

    /// Starts the servers and the workers, and lists them.
    Sandbox start(Path directory, PrintWriter out) {
        if (shardCount < 1 || shardCount > MAX_SHARDS) {
            throw Failure.wrongCall("--shards must be from 1 to " + MAX_SHARDS + ".");
        }
        PostgresBinaries binaries = PostgresBinaries.choose(binDirectory);
        out.printf("Starting PostgreSQL %d and workers in %s%n", binaries.majorVersion(), directory)
                .flush();
        Sandbox sandbox = Sandbox.start(directory, binaries, shardCount, Map.of());
        try {
            sandbox.startWorkers(JdwloadCommand.likeThisJvm());
        } catch (SandboxException e) {
            sandbox.close();
            throw e;
        }
        out.printf("  control  %s%n", sandbox.control().server().address());
        for (int index = 0; index < shardCount; index++) {
            String server = sandbox.shard(index).server().address();
            String worker = sandbox.workers().get(index).address();
            out.printf("  %-8s %s, written by the worker on %s%n", Sharding.foreignServer(index), server, worker);
        }
        out.flush();
        return sandbox;
    }
}
