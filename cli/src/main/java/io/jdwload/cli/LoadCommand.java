package io.jdwload.cli;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.DryRun;
import io.jdwload.coordinator.Load;
import io.jdwload.coordinator.attempt.Crew;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.DryRunReport;
import io.jdwload.postgres.login.Logins;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// `jdwload [flags]`: the load itself.
@Command(
        name = "jdwload",
        versionProvider = Version.class,
        sortOptions = false,
        customSynopsis = {"jdwload -i FILE -T TABLE [OPTION...]", "       jdwload COMMAND [OPTION...]"},
        description = "Loads files into a PostgreSQL table, plain or sharded, and accounts for every row.%n",
        commandListHeading = "%nCommands:%n",
        footer = {
            "%nExamples:",
            "  jdwload -M fastappend -b 2000000 -i lineitem.tbl -T lineitem",
            "  jdwload -M upsert -K id -i 'daily/*.csv' -T sales.public.orders -rv 10",
            "  jdwload -i orders.csv -T orders --dry-run",
            "  jdwload -i orders.csv -T orders --create-table -K id",
            "  jdwload -i orders.csv -T orders --create-table -m \\",
            "      --distribute-by id --shards db1:5432,db2:5432",
            "  jdwload -S db -U loader -f nightly.txt -t '\\t' -r '\\r\\n' -E",
            "%nExit codes:",
            "  0 done, 1 failed, 2 wrong call, 3 too many rejects, 4 interrupted or unsettled"
        })
final class LoadCommand implements Callable<Integer> {
    /// How long Ctrl+C waits for the load to roll back and report.
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final Terminal terminal;

    @Spec
    private @Nullable CommandSpec spec;

    @ArgGroup(validate = false, heading = "%nInput:%n")
    private SourceOptions sources = new SourceOptions();

    @ArgGroup(validate = false, heading = "%nXML, JSON Lines and Parquet:%n")
    private FormatOptions format = new FormatOptions();

    @ArgGroup(validate = false, heading = "%nLayout:%n")
    private InputOptions input = new InputOptions();

    @ArgGroup(validate = false, heading = "%nValues:%n")
    private ValueOptions values = new ValueOptions();

    @ArgGroup(validate = false, heading = "%nTable:%n")
    private TableOptions table = new TableOptions();

    @ArgGroup(validate = false, heading = "%nNew table:%n")
    private CreationOptions creation = new CreationOptions();

    @ArgGroup(validate = false, heading = "%nRejects and checks:%n")
    private RejectOptions rejects = new RejectOptions();

    @ArgGroup(validate = false, heading = "%nLogin:%n")
    private LoginOptions login = new LoginOptions();

    @ArgGroup(validate = false, heading = "%nWorkers and patience:%n")
    private WorkerOptions cluster = new WorkerOptions();

    @Option(
            names = "--dry-run",
            description =
                    "Check every server and convert all of the input, but write nothing. The exit code says whether the load would go ahead.")
    private boolean dryRun;

    /// [Flags] has put the file's flags in its place by the time that these fields are set.
    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {ParameterFile.FLAG, "--parameter-file"},
            paramLabel = "FILE",
            description = "More flags, one on each line, as rv=25. The command line overrides them.")
    private @Nullable Path parameterFile;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write the summary to FILE, as JSON.")
    private @Nullable Path reportFile;

    @SuppressWarnings("UnusedVariable")
    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    private boolean version;

    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    LoadCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /// The plan of an earlier load, from the arguments that the ledger kept.
    static LoadPlan planOf(List<String> arguments, Logins logins, Terminal terminal) {
        LoadCommand command = new LoadCommand(terminal);
        CommandLine parser = Main.configure(new CommandLine(command));
        parser.parseArgs(Flags.words(Flags.read(parser.getCommandSpec(), arguments)));
        return command.plan(logins);
    }

    @Override
    public Integer call() {
        sources.spec(format.spec());
        LoadPlan plan = plan(login.logins(table.table(), terminal.environment()));
        List<Crew.Candidate> workers = cluster.workers(terminal.environment());
        ReportFile json = reportFile == null ? null : ReportFile.reserve(reportFile);
        LoadDisplay display = new LoadDisplay(terminal, plan, json);
        Cancellation cancellation = new Cancellation();
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Thread onSignal = new Thread(() -> {
            cancellation.request();
            Runtime.getRuntime().halt(awaitStop(exitCode));
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            exitCode.complete(run(plan, workers, display, cancellation));
            return exitCode.join();
        } finally {
            exitCode.complete(ExitCode.FAILED);
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException _) {
                // The signal came, and the hook ends the process.
            }
        }
    }

    private int awaitStop(CompletableFuture<Integer> exitCode) {
        return exitCode.copy()
                .orTimeout(STOP_WAIT.toSeconds(), TimeUnit.SECONDS)
                .exceptionally(_ -> {
                    terminal.error("Interrupted while waiting for a server, so it is not known yet what was committed."
                            + " Run jdwload recover to find out.");
                    return ExitCode.UNSETTLED;
                })
                .join();
    }

    private int run(LoadPlan plan, List<Crew.Candidate> workers, LoadDisplay display, Cancellation cancellation) {
        if (!dryRun) {
            return ExitCode.of(new Load(plan, workers, display, cancellation, terminal.start()).run());
        }
        DryRunReport report = new DryRun(plan, workers, display, cancellation).run();
        display.finished(report);
        return ExitCode.of(report);
    }

    private LoadPlan plan(Logins logins) {
        return new LoadPlan(
                sources.spec(format.spec()),
                input.reading(values),
                values.timeZone(),
                logins,
                table.table(),
                creation.blueprint(table.key()),
                table.writing(creation.isWanted()),
                rejects.checks(),
                rejects.rejectFile(),
                cluster.tuning(),
                Arguments.toRepeat(requireNonNull(spec).commandLine().getParseResult(), logins.control()));
    }
}
