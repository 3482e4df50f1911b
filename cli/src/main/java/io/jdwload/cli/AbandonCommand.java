package io.jdwload.cli;

import io.jdwload.coordinator.Upkeep;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.postgres.ledger.Batch;
import io.jdwload.postgres.login.Logins;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `jdwload abandon`: forgets an unfinished load.
@Command(
        name = "abandon",
        description = "Forget an unfinished load. The rows that it committed stay.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class AbandonCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "ID", description = "The load's id, or its start, as jdwload status shows it.")
    private String id = "";

    @Option(
            names = "--remainder",
            paramLabel = "FILE",
            description = "Write the records that are not in the table, rejects included, to this new file.")
    private @Nullable Path remainder;

    @Mixin
    private LoginOptions login = new LoginOptions();

    AbandonCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Logins logins = login.logins(null, terminal.environment());
        Upkeep.RemainderRequest request = remainder == null
                ? null
                : new Upkeep.RemainderRequest(remainder, arguments -> LoadCommand.planOf(arguments, logins, terminal));
        try (Upkeep upkeep = new Upkeep(logins)) {
            Upkeep.Abandoned abandoned = upkeep.abandon(id, request);
            Holdings holdings = abandoned.holdings();
            terminal.print("Abandoned load %s of %s. It had committed %s%s."
                    .formatted(
                            abandoned.entry().id(),
                            abandoned.entry().subject().tableName(),
                            holdings.uncertain()
                                    ? "an unknown number of rows"
                                    : Plural.of(holdings.counts().loaded(), "row"),
                            holdings.batches().stream().allMatch(Batch::intact)
                                    ? ", which stay"
                                    : ", but the table has been truncated or rewritten since"));
            abandoned
                    .remainderRecords()
                    .ifPresent(count ->
                            terminal.print("Wrote the other " + Plural.of(count, "record") + " to " + remainder + "."));
            if (!abandoned.rejects().files().isEmpty()) {
                terminal.print(Summary.of(abandoned.rejects()));
            }
        }
    }
}
