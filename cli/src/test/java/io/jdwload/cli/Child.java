package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.sandbox.JdwloadCommand;
import io.jdwload.sandbox.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/// A jdwload command in a process of its own, where signals can reach it.
final class Child implements AutoCloseable {
    /// A shell's background jobs ignore SIGINT, and hand that down to all that they start.
    private static final List<String> HEEDING_SIGINT = List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV");

    private final Process process;
    private final CompletableFuture<String> out;
    private final CompletableFuture<String> err;

    Child(List<String> jvmFlags, Map<String, String> environment, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.of(HEEDING_SIGINT, command(jvmFlags), List.of(arguments))
                .flatMap(List::stream)
                .toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("JDWLOAD"));
        builder.environment().putAll(environment);
        process = builder.start();
        out = Background.call(() -> new String(process.getInputStream().readAllBytes(), UTF_8));
        err = Background.call(() -> new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    /// The command line up to jdwload's own arguments, for a JVM that starts quickly.
    static List<String> command(List<String> jvmFlags) {
        List<String> command = new ArrayList<>(JdwloadCommand.likeThisJvm());
        command.addAll(1, List.of("-XX:TieredStopAtLevel=1", "-Xshare:auto", "-XX:-UsePerfData"));
        command.addAll(1, jvmFlags);
        return command;
    }

    /// `name` is `INT` or `TERM`.
    void signal(String name) {
        Programs.run("signal jdwload", new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()));
    }

    /// Unlike the process's own method, its handle's leaves the output to be read.
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    Run await() throws InterruptedException {
        return new Run(process.waitFor(), out.join(), err.join());
    }

    @Override
    public void close() {
        kill();
    }
}
