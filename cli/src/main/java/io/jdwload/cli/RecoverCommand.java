package io.jdwload.cli;

import io.jdwload.coordinator.Upkeep;
import io.jdwload.coordinator.Upkeep.Recovery;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.postgres.ledger.LoadEntry;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// `jdwload recover`: settles what crashes left.
@Command(
        name = "recover",
        description = "Settle the commits that a crash left in doubt. Running loads are not touched.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class RecoverCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private LoginOptions login = new LoginOptions();

    RecoverCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (Upkeep upkeep = new Upkeep(login.logins(null, terminal.environment()))) {
            List<Recovery> recoveries = upkeep.recover();
            if (recoveries.isEmpty()) {
                terminal.print("Nothing to recover.");
            }
            for (Recovery recovery : recoveries) {
                LoadEntry entry = recovery.entry();
                terminal.print("Load %s of %s: %s"
                        .formatted(entry.id(), entry.subject().tableName(), describe(recovery)));
            }
            return recoveries.stream().anyMatch(Recovery.Stuck.class::isInstance) ? ExitCode.UNSETTLED : ExitCode.DONE;
        }
    }

    private static String describe(Recovery recovery) {
        return switch (recovery) {
            case Recovery.Busy _ -> "left alone, since a load of that table is running.";
            case Recovery.Stuck stuck -> "not settled. " + stuck.failure().getMessage();
            case Recovery.Settled(LoadEntry entry, Holdings holdings, int prepared) ->
                (prepared == 0 ? "" : "ended " + Plural.of(prepared, "prepared transaction") + "; ")
                        + describe(entry, holdings);
        };
    }

    private static String describe(LoadEntry entry, Holdings holdings) {
        if (holdings.isEmpty()) {
            return "nothing was committed.";
        }
        if (holdings.uncertain()) {
            return "it stopped while committing through postgres_fdw. Look at the table, then abandon it.";
        }
        return "it committed %s. To finish it, and write its report and rejects:\n  %s"
                .formatted(
                        Plural.of(holdings.counts().loaded(), "row"),
                        Arguments.command(entry.subject().arguments()));
    }
}
