package io.jdwload.cli;

import io.jdwload.coordinator.Upkeep;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.login.Logins;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `jdwload status`: running and past loads.
@Command(
        name = "status",
        description = "List running, unfinished and past loads of a database.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class StatusCommand implements Runnable {
    private static final List<String> HEADINGS =
            List.of("ID", "STARTED", "TABLE", "MODE", "STATE", "READ", "LOADED", "REJECTS", "ROWS/S");
    private static final int FIRST_NUMBER_COLUMN = HEADINGS.indexOf("READ");
    private static final int SHORT_ID = 8;

    private final Terminal terminal;

    @Mixin
    private LoginOptions login = new LoginOptions();

    @Option(
            names = "--last",
            paramLabel = "N",
            description = "How many loads to list, besides every unfinished one. Default: ${DEFAULT-VALUE}.")
    private int last = 20;

    StatusCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Logins logins = login.logins(null, terminal.environment());
        try (Upkeep upkeep = new Upkeep(logins)) {
            List<List<String>> rows = upkeep.status(Math.max(0, last)).stream()
                    .map(StatusCommand::row)
                    .toList();
            if (rows.isEmpty()) {
                terminal.print("No loads by this role are recorded in "
                        + logins.control().database() + ".");
            } else {
                print(Stream.concat(Stream.of(HEADINGS), rows.stream()).toList());
            }
        }
    }

    private static List<String> row(Upkeep.Status status) {
        LoadEntry entry = status.entry();
        LoadEntry.Standing standing = entry.standing();
        LoadEntry.Totals totals = standing.totals();
        return List.of(
                entry.id().toString().substring(0, SHORT_ID),
                standing.startedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
                entry.subject().tableName(),
                entry.subject().mode(),
                status.running() ? "running" : standing.state().name().toLowerCase(Locale.ROOT),
                "%,d".formatted(totals.recordsRead()),
                "%,d".formatted(totals.rowsLoaded()),
                "%,d".formatted(totals.rowsRejected()),
                "%,d"
                        .formatted(Durations.perSecond(
                                totals.recordsRead(), Duration.between(standing.startedAt(), standing.updatedAt()))));
    }

    private void print(List<List<String>> rows) {
        String format = IntStream.range(0, HEADINGS.size())
                .mapToObj(column -> (column < FIRST_NUMBER_COLUMN ? "%-" : "%")
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(row -> terminal.print(format.formatted(row.toArray())));
    }
}
