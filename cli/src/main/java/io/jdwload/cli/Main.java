package io.jdwload.cli;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.sandbox.SandboxException;
import java.util.List;
import picocli.CommandLine;

/// The entry point.
public final class Main {
    private static final String BRIEF_USAGE = """
            Usage: jdwload -i FILE -T TABLE [-S HOST[:PORT]] [-U USER] [OPTION...]
            Loads files into a PostgreSQL table, plain or sharded, and accounts for every row.

              jdwload -i orders.csv -T orders    append a file, logging in as psql would
              jdwload demo                       see a load on a local cluster
              jdwload --help                     every option and command""";

    private Main() {}

    public static void main(String[] arguments) {
        // The libraries' logs would only repeat our messages, with stack traces.
        System.setProperty("java.util.logging.config.class", "java.lang.Object");
        System.exit(run(Terminal.system(), arguments));
    }

    /// Runs a command line and gives its exit code.
    static int run(Terminal terminal, String... arguments) {
        if (arguments.length == 0) {
            terminal.err().println(BRIEF_USAGE);
            return ExitCode.WRONG_CALL;
        }
        CommandLine root = new CommandLine(new LoadCommand(terminal));
        if (!Flags.looksLikeFlag(arguments[0])) {
            return execute(withOtherCommands(root, terminal), terminal, arguments);
        }
        try {
            List<Flag> flags = Flags.read(root.getCommandSpec(), List.of(arguments));
            // Describing the other commands takes time that a load need not spend.
            boolean wantsHelp = flags.stream().anyMatch(flag -> flag.option().usageHelp());
            return execute(wantsHelp ? withOtherCommands(root, terminal) : root, terminal, Flags.words(flags));
        } catch (RuntimeException e) {
            return failed(terminal, e);
        }
    }

    private static int execute(CommandLine root, Terminal terminal, String[] words) {
        return configure(root)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((problem, _) -> wrongCall(terminal, problem))
                .setExecutionExceptionHandler((problem, _, _) -> failed(terminal, problem))
                .execute(words);
    }

    private static CommandLine withOtherCommands(CommandLine root, Terminal terminal) {
        return root.addSubcommand(new StatusCommand(terminal))
                .addSubcommand(new RecoverCommand(terminal))
                .addSubcommand(new AbandonCommand(terminal))
                .addSubcommand(new LedgerCommand(terminal))
                .addSubcommand(new WorkerCommand(terminal))
                .addSubcommand(new SandboxCommand())
                .addSubcommand(new DemoCommand());
    }

    /// dwloader's flags do not cluster, and a password or a delimiter may start with any character.
    static CommandLine configure(CommandLine command) {
        return command.setPosixClusteredShortOptionsAllowed(false)
                .setAllowOptionsAsOptionParameters(true)
                // No argument can hold a NUL, so -- is a value like any other.
                .setEndOfOptionsDelimiter("\0")
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setUsageHelpAutoWidth(true);
    }

    private static int wrongCall(Terminal terminal, CommandLine.ParameterException problem) {
        String command = problem.getCommandLine().getCommandSpec().qualifiedName();
        if (problem instanceof CommandLine.UnmatchedArgumentException unmatched) {
            // Only the first, and not its value: what follows a mistyped flag may be a password.
            String first = unmatched.getUnmatched().getFirst().split("=", 2)[0];
            terminal.error("Unknown " + (unmatched.isUnknownOption() ? "option " : "command or stray argument ") + first
                    + ".");
            unmatched.printSuggestions(terminal.err());
        } else {
            terminal.error(requireNonNull(problem.getMessage()));
        }
        terminal.err().println("See " + command + " --help.");
        return ExitCode.WRONG_CALL;
    }

    private static int failed(Terminal terminal, Exception problem) {
        Failure failure = problem instanceof SandboxException
                ? Failure.failed(requireNonNull(problem.getMessage()))
                : Failure.of(problem);
        terminal.error(failure.getMessage());
        return ExitCode.of(failure);
    }
}
