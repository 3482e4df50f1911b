package io.jdwload.cli;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.sandbox.SandboxException;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;

/// The entry point.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // The libraries' logs would only repeat our messages, with stack traces.
        System.setProperty("java.util.logging.config.class", "java.lang.Object");
        System.exit(run(Terminal.system(), arguments));
    }

    /// Runs a command line and gives its exit code.
    static int run(Terminal terminal, String... arguments) {
        return commandLine(terminal, arguments)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((problem, _) -> wrongCall(terminal, problem))
                .setExecutionExceptionHandler((problem, _, _) -> failed(terminal, problem))
                .execute(arguments);
    }

    private static CommandLine commandLine(Terminal terminal, String[] arguments) {
        CommandLine root = new CommandLine(new LoadCommand(terminal));
        // Describing the other commands takes time that a load need not spend.
        boolean isLoad = arguments.length > 1
                && arguments[0].startsWith("-")
                && Stream.of(arguments).noneMatch(Set.of("-h", "--help")::contains);
        if (!isLoad) {
            root.addSubcommand(new StatusCommand(terminal))
                    .addSubcommand(new RecoverCommand(terminal))
                    .addSubcommand(new AbandonCommand(terminal))
                    .addSubcommand(new LedgerCommand(terminal))
                    .addSubcommand(new WorkerCommand(terminal))
                    .addSubcommand(new SandboxCommand())
                    .addSubcommand(new DemoCommand());
        }
        return configure(root);
    }

    /// dwloader's flags do not cluster, and a password or a delimiter may start with any character.
    static CommandLine configure(CommandLine command) {
        return command.setPosixClusteredShortOptionsAllowed(false)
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
