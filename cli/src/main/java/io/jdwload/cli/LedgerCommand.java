package io.jdwload.cli;

import io.jdwload.postgres.ledger.LedgerSchema;
import picocli.CommandLine.Command;

/// `jdwload ledger`: the ledger's DDL, for an administrator.
@Command(
        name = "ledger",
        description = "Print the SQL that creates the ledger, for databases in which the loading role may not.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class)
final class LedgerCommand implements Runnable {
    private final Terminal terminal;

    LedgerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        terminal.print("BEGIN;\n" + LedgerSchema.script() + "COMMIT;");
    }
}
