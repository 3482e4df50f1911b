package io.jdwload.cli;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.Sandbox;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

@Command(
        name = "sandbox",
        description = "Run a local cluster to try things on.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT)
final class SandboxCommand {
    private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w./:,-]+");

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Where the sandbox lives. Default: in jdwload's cache directory.")
    private @Nullable Path chosenDirectory;

    @Command(description = "Start a control server, shards and workers on loopback, with a sample table.")
    void start(@Mixin ClusterOptions cluster) {
        if (Sandbox.existsIn(directory())) {
            throw Failure.wrongCall("There is a sandbox in %s already. To delete it and its data, run: %s"
                    .formatted(directory(), command("stop")));
        }
        Sandbox sandbox = cluster.start(directory(), out());
        SampleOrders sample = SampleOrders.createIn(sandbox);
        sandbox.detach();
        String flags = SampleOrders.loadFlags(sample.file()).stream()
                .map(SandboxCommand::quoted)
                .collect(Collectors.joining(" "));
        out().printf("%nThe table %s is spread over the shards, and is empty. Try:%n", SampleOrders.TABLE)
                .printf("  eval \"$(%s)\"%n", command("env"))
                .printf("  %s %s%n", program(), flags)
                .printf("  psql -c 'SELECT tableoid::regclass, count(*) FROM %s GROUP BY 1'%n", SampleOrders.TABLE)
                .printf("  %s%n", command("stop"))
                .flush();
    }

    @Command(description = "Stop the sandbox and delete its data.")
    void stop() {
        if (Sandbox.existsIn(directory())) {
            Sandbox.stop(directory());
            out().printf("Stopped the sandbox in %s and deleted its data.%n", directory());
        } else {
            out().printf("There is no sandbox in %s.%n", directory());
        }
        out().flush();
    }

    @Command(description = "Print the shell variables that point jdwload and psql at the sandbox.")
    void env() {
        Sandbox sandbox = Sandbox.findRunning(directory())
                .orElseThrow(() -> Failure.failed(
                        "No sandbox is running in %s. Start one with: %s".formatted(directory(), command("start"))));
        Map<String, String> variables = new LinkedHashMap<>(sandbox.control().environment());
        variables.put("JDWLOAD_WORKERS", sandbox.workerAddresses());
        variables.forEach((name, value) -> out().printf("export %s=%s%n", name, quoted(value)));
        out().flush();
    }

    private Path directory() {
        return chosenDirectory == null ? Directories.cache().resolve("sandbox") : chosenDirectory.toAbsolutePath();
    }

    private String command(String verb) {
        return program() + " sandbox " + verb
                + (chosenDirectory == null ? "" : " --dir " + quoted(directory().toString()));
    }

    /// jdwload as the user called it, so that the commands we suggest can be pasted.
    static String program() {
        return quoted(System.getProperty("jdwload.launcher", "jdwload"));
    }

    private PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }

    static String quoted(String word) {
        return SAFE_IN_A_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
