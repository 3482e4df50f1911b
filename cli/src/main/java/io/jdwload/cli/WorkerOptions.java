package io.jdwload.cli;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.coordinator.attempt.Crew;
import io.jdwload.coordinator.plan.Tuning;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.transport.RemoteWorker;
import io.jdwload.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Which workers run a load, and how hard it tries.
final class WorkerOptions {
    static final int DEFAULT_WORKER_PORT = 7432;

    private static final int DEFAULT_CHUNK_BYTES = 256 << 10;
    private static final int MAX_CHUNK_BYTES = 8 << 20;
    private static final int MAX_CONNECTIONS = 64;

    private enum Switch {
        ON,
        OFF
    }

    @Option(
            names = "--workers",
            paramLabel = "HOST:PORT,...",
            description =
                    "Workers to load through; '' for none. Default: $JDWLOAD_WORKERS, or else a worker inside this command.")
    private @Nullable String workers;

    @Option(
            names = "--insecure",
            description =
                    "Talk to workers without encryption. Rows and passwords cross the network in the clear. Needed unless all are on this host's loopback.")
    private boolean insecure;

    @Option(
            names = "--compress",
            paramLabel = "on|off",
            description = "zstd between the command and the workers, for slow networks. Default: off.")
    private Switch compress = Switch.OFF;

    @Option(
            names = "--connections",
            paramLabel = "N",
            description =
                    "Connections that write each distribution, where several are safe. Default: by the workers' cores.")
    private @Nullable Integer connections;

    @Option(
            names = "--chunk-bytes",
            paramLabel = "BYTES",
            description = "The size of the pieces that input is cut into. Default: ${DEFAULT-VALUE}.")
    private int chunkBytes = DEFAULT_CHUNK_BYTES;

    @Option(
            names = "--retry-for",
            paramLabel = "TIME",
            converter = Durations.class,
            defaultValue = "1m",
            description =
                    "How long to try to reach a worker or server lost during the load, as 30s, 5m or 1h. Default: ${DEFAULT-VALUE}.")
    private Duration retryFor = Duration.ZERO;

    @Option(
            names = "--lock-timeout",
            paramLabel = "TIME",
            converter = Durations.class,
            defaultValue = "10m",
            description = "How long to wait for a lock that someone else holds. Default: ${DEFAULT-VALUE}.")
    private Duration lockTimeout = Duration.ZERO;

    Tuning tuning() {
        if (chunkBytes < 1 || chunkBytes > MAX_CHUNK_BYTES) {
            throw Failure.wrongCall("--chunk-bytes must be between 1 and " + MAX_CHUNK_BYTES + ".");
        }
        if (connections != null && (connections < 1 || connections > MAX_CONNECTIONS)) {
            throw Failure.wrongCall("--connections must be between 1 and " + MAX_CONNECTIONS + ".");
        }
        return new Tuning(
                chunkBytes,
                connections == null ? OptionalInt.empty() : OptionalInt.of(connections),
                compress == Switch.ON,
                retryFor,
                lockTimeout);
    }

    List<Crew.Candidate> workers(Map<String, String> environment) {
        String list = requireNonNullElse(workers, environment.getOrDefault("JDWLOAD_WORKERS", ""));
        if (list.isBlank()) {
            return List.of(new Crew.Candidate(null, Worker.embedded()));
        }
        List<Address> addresses = Stream.of(list.split(","))
                .map(text -> Address.parse(text, DEFAULT_WORKER_PORT))
                .distinct()
                .toList();
        if (!insecure && !addresses.stream().allMatch(Address::isLoopback)) {
            throw Failure.wrongCall(
                    "Rows and passwords would cross the network to the workers unencrypted. If that is safe here, add --insecure.");
        }
        return addresses.stream()
                .map(address -> new Crew.Candidate(address, new RemoteWorker(address, compress == Switch.ON)))
                .toList();
    }
}
