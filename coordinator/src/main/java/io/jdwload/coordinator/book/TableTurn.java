package io.jdwload.coordinator.book;

import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.LoadLock;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.session.Transactions;
import java.time.Duration;
import java.util.UUID;

/// A command's exclusive turn at one table, among all jdwload commands.
public final class TableTurn implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    /// The turn needs a connection of its own, since it stays in a transaction.
    private final Servers holder = new Servers();

    private final Login control;
    private boolean held;

    public TableTurn(Login control) {
        this.control = control;
    }

    public boolean tryTake(long tableOid) {
        try {
            held = holder.call(control, connection -> {
                if (connection.getAutoCommit()) {
                    Transactions.begin(connection);
                }
                return LoadLock.tryTake(connection, tableOid);
            });
            return held;
        } catch (Failure failure) {
            close(); // The next try needs a new connection.
            throw failure;
        }
    }

    /// Queues for as long as other commands have their turns.
    public void take(long tableOid, Cancellation cancellation) {
        while (!tryTake(tableOid)) {
            cancellation.pause(POLL);
        }
    }

    public void announce(UUID load) {
        holder.run(control, connection -> LoadLock.announce(connection, load));
    }

    /// Fails if the turn was lost with its connection.
    public void check() {
        holder.run(control, connection -> Sql.execute(connection, "SELECT"));
    }

    public boolean isHeld() {
        try {
            if (held) {
                check();
            }
        } catch (Failure _) {
            close();
        }
        return held;
    }

    @Override
    public void close() {
        held = false;
        holder.close();
    }
}
