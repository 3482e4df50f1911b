package io.jdwload.bench;

import io.jdwload.bench.Loader.Contender;
import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.PostgresBinaries;
import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.SandboxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench/run",
        description = "Times jdwload against other ways to load TPC-H lineitem. Needs Linux and psql.")
public final class Bench implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO", description = "The scenarios to run (default: all).")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--scale", paramLabel = "X", description = "TPC-H scale; 1, the default, is 6 million rows.")
    private double scale = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender (default: 5).")
    private int runs = 5;

    @Option(names = "--pg-bin", paramLabel = "DIR", description = "PostgreSQL's programs (default: version 18).")
    private @Nullable Path binDirectory;

    @Option(names = "--skip", paramLabel = "TEXT", description = "Leaves out the baselines with this in their name.")
    private List<String> skipped = new ArrayList<>();

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Bench());
        command.getCommandSpec()
                .usageMessage()
                .footerHeading("Scenarios:%n")
                .footer(Scenario.ALL_SCENARIOS.stream()
                        .map(each -> "  %-15s %s"
                                .formatted(each.name(), each.description().replace("%", "%%")))
                        .toArray(String[]::new));
        System.exit(command.execute(arguments));
    }

    @Override
    public Integer call() {
        try {
            if (runs < 1 || scale <= 0) {
                throw new SandboxException("--runs and --scale must be above zero.");
            }
            return run(
                            chosen.isEmpty()
                                    ? Scenario.ALL_SCENARIOS
                                    : chosen.stream().map(Bench::named).toList())
                    ? 0
                    : 1;
        } catch (SandboxException e) {
            System.err.println(e.getMessage());
            return 1;
        }
    }

    private static Scenario named(String name) {
        return Scenario.ALL_SCENARIOS.stream()
                .filter(scenario -> scenario.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SandboxException("There is no scenario " + name + ". See bench/run --help."));
    }

    private boolean run(List<Scenario> scenarios) {
        if (!Loaders.PSQL_COPY.isInstalled()) {
            throw new SandboxException("The baselines need psql. Install PostgreSQL's client programs.");
        }
        PostgresBinaries binaries =
                binDirectory == null ? PostgresBinaries.ofVersion(18) : PostgresBinaries.choose(binDirectory);
        // Not under /tmp, which may be memory and would make every fsync free.
        Path directory = Directories.cache().resolve("bench-" + UUID.randomUUID());
        try (Sandbox sandbox = Sandbox.start(directory, binaries, Testbed.SHARD_COUNT, Testbed.SETTINGS)) {
            Testbed testbed = new Testbed(sandbox, new DataFiles(scale));
            System.out.printf(
                    "lineitem at scale %s, PostgreSQL %d, %d cores. Times are medians of %d runs, each verified.%n"
                            + "A ratio is that line's figure over the first line's: above 1, the first line wins.%n",
                    scale, binaries.majorVersion(), Runtime.getRuntime().availableProcessors(), runs);
            boolean allVerified = true;
            for (Scenario scenario : scenarios) {
                System.out.printf("%n%s: %s%n", scenario.name(), scenario.description());
                Results results = race(scenario, testbed);
                System.out.print(results.table());
                allVerified &= results.allVerified();
            }
            return allVerified;
        }
    }

    /// The contenders take turns, and each round starts with another, so that a drifting machine favours none.
    private Results race(Scenario scenario, Testbed testbed) {
        List<Contender> order = new ArrayList<>(scenario.contenders());
        order.subList(1, order.size()).removeIf(contender -> skipped.stream().anyMatch(contender.name()::contains));
        Results results = new Results(order.stream().map(Contender::name).toList());
        for (int round = 0; round < runs; round++) {
            for (Contender contender : order) {
                if (!results.hasFailed(contender.name())) {
                    runOnce(contender, testbed, results);
                }
            }
            Collections.rotate(order, -1);
        }
        return results;
    }

    private static void runOnce(Contender contender, Testbed testbed, Results results) {
        Job job = contender.job();
        try {
            List<List<String>> commands = contender.loader().commands().apply(testbed, job.input());
            testbed.prepare(job);
            Measurement run = Measurement.of(commands, testbed.sandbox());
            testbed.verify(job);
            results.add(contender.name(), run);
            System.err.printf("  %.2f s  %s%n", run.wallSeconds(), contender.name());
        } catch (SandboxException e) {
            results.fail(contender.name(), String.valueOf(e.getMessage()));
        }
    }
}
