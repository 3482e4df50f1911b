package io.jdwload.cli;

import static java.util.Objects.requireNonNull;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.JdwloadCommand;
import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.SandboxException;
import io.jdwload.sandbox.Sharding;
import io.jdwload.sandbox.Sql;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Start a local cluster, load a file into a sharded table, and clean up.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class DemoCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Override
    public Integer call() {
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        Path directory = Directories.temporary("jdwload-demo-");
        try (Sandbox sandbox = cluster.start(directory, out)) {
            Path input = SampleOrders.createIn(sandbox).file();
            out.printf(
                    "%nWrote %s: %,d good rows for the sharded table %s, and %d bad ones.%n",
                    input.getFileName(), SampleOrders.GOOD_ROWS, SampleOrders.TABLE, SampleOrders.BAD_ROWS);
            int exitCode = load(sandbox, input, out);
            if (exitCode != 0) {
                return exitCode;
            }
            showRowCounts(sandbox, out);
            show(Path.of(input + ".bad"), "holds the bad rows as they were, to correct and load again", out);
            show(Path.of(input + ".bad.reason"), "says what is wrong with each", out);
        } catch (IOException | InterruptedException e) {
            throw SandboxException.cannot("run the demo", e);
        } finally {
            Directories.delete(directory);
        }
        out.printf(
                        "%nAll is stopped and deleted. For a cluster that stays, run: %s sandbox start%n",
                        SandboxCommand.program())
                .flush();
        return 0;
    }

    private static int load(Sandbox sandbox, Path input, PrintWriter out) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(SampleOrders.loadFlags(input.getFileName()));
        flags.addAll(List.of("--workers", sandbox.workerAddresses()));
        out.printf("%n$ jdwload %s%n", String.join(" ", flags)).flush();

        List<String> command = new ArrayList<>(JdwloadCommand.likeThisJvm());
        command.addAll(flags);
        return sandbox.run(sandbox.client(command).inheritIO()).waitFor();
    }

    private static void showRowCounts(Sandbox sandbox, PrintWriter out) {
        String count = "SELECT count(*) FROM " + Sql.identifier(SampleOrders.TABLE);
        out.printf("%nEach server's own count:%n");
        for (int index = 0; index < sandbox.shards().size(); index++) {
            out.printf(
                    "  %-8s %,7d rows%n",
                    Sharding.foreignServer(index), sandbox.shard(index).number(count));
        }
        out.printf(
                "  %-8s %,7d rows, through postgres_fdw%n",
                "control", sandbox.control().number(count));
    }

    private static void show(Path file, String caption, PrintWriter out) throws IOException {
        out.printf(
                "%n%s %s:%n%s",
                file.getFileName(), caption, Files.readString(file).indent(2));
    }
}
