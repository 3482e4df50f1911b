package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.Loopback;
import io.jdwload.sandbox.PostgresBinaries;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.sandbox.Sandbox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The run from which the JVM makes its AOT cache: small real loads, with and without workers.
///
/// A cache learns from one JVM only, so here the workers are threads of the same one.
final class Training {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    private Training() {}

    /// Exits with 0 only if every load succeeded. Exiting also ends the workers and the sandbox.
    public static void main(String[] arguments) {
        int exitCode = CompletableFuture.supplyAsync(Training::train)
                .orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .exceptionally(problem -> {
                    System.err.println(problem);
                    return ExitCode.FAILED;
                })
                .join();
        System.exit(exitCode);
    }

    private static int train() {
        Sandbox sandbox = Sandbox.start(
                Directories.temporary("jdwload-training-"), PostgresBinaries.choose(null), 2, PostgresServer.NO_FSYNC);
        Path input = SampleOrders.createIn(sandbox).file();
        sandbox.control().execute("CREATE TABLE keyed (LIKE " + SampleOrders.TABLE + ", PRIMARY KEY (id))");
        String workers = sandbox.shards().stream()
                .map(shard -> startWorker(shard.server(), sandbox.control().server()))
                .collect(Collectors.joining(","));

        Terminal terminal = terminal(
                new PrintWriter(System.out, true, UTF_8), sandbox.control().environment());
        List<String> common =
                List.of("-i", input.toString(), "-R", input + ".bad", "-rv", String.valueOf(SampleOrders.BAD_ROWS));
        return Stream.of(
                        "-M append -T keyed",
                        "-M reload -T keyed",
                        "-M upsert -T keyed",
                        "-M fastappend -b 20000 -T " + SampleOrders.TABLE + " --workers " + workers)
                .map(flags -> Stream.concat(common.stream(), Stream.of(flags.split(" "))))
                .mapToInt(load -> Main.run(terminal, load.toArray(String[]::new)))
                .max()
                .orElseThrow();
    }

    private static String startWorker(PostgresServer shard, PostgresServer control) {
        String address = Loopback.HOST + ":" + Loopback.freePort();
        String serves = shard.address() + "," + control.address();
        try {
            var output = new PipedWriter();
            var lines = new BufferedReader(new PipedReader(output));
            Terminal terminal = terminal(new PrintWriter(output, true), Map.of());
            Thread.ofPlatform()
                    .start(() -> Main.run(terminal, "worker", "--listen", address, "--serves", serves, "--insecure"));
            // Its first line says that it listens.
            System.out.println(lines.readLine());
            return address;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Terminal terminal(PrintWriter out, Map<String, String> environment) {
        return new Terminal(out, Terminal.system().err(), false, environment, Instant.now());
    }
}
