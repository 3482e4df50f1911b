package io.jdwload.coordinator.book;

import io.jdwload.core.Login;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.ledger.LedgerSchema;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.ledger.LoadLog;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.session.Servers;
import java.util.List;
import java.util.Optional;

/// Settles the loads of one table that ended without closing their books. The caller holds the table's turn.
public final class Leftovers {
    /// @param holdings what it committed; a load that committed nothing is closed by settling it
    public record Settled(LedgerBook book, Holdings holdings) {}

    private Leftovers() {}

    public static List<LoadEntry> find(Servers servers, Login control) {
        return servers.call(
                control, connection -> LedgerSchema.exists(connection) ? LoadLog.open(connection) : List.of());
    }

    /// Empty if the load is closed already.
    public static Optional<Settled> settle(Servers servers, Logins logins, LoadEntry entry) {
        LedgerBook book = LedgerBook.open(servers, logins, entry);
        Optional<Footing> footing =
                entry.standing().state() == LoadEntry.State.UNFINISHED ? book.settleUnlessClosed() : Optional.empty();
        if (footing.isEmpty()) {
            book.forget();
            return Optional.empty();
        }
        Holdings holdings = footing.get().holdings();
        LoadEntry.Totals before = entry.standing().totals();
        book.leave(
                holdings.isEmpty() ? LoadEntry.State.FAILED : LoadEntry.State.UNFINISHED,
                new LoadEntry.Totals(
                        Math.max(before.recordsRead(), holdings.counts().total()),
                        holdings.counts().loaded(),
                        before.rowsRejected()));
        return Optional.of(new Settled(book, holdings));
    }

    public static List<LoadEntry> find(Servers servers, Login control, TargetTable table) {
        return find(servers, control).stream()
                .filter(entry -> entry.subject().tableOid() == table.oid()
                        || entry.subject().tableName().equals(table.name().quoted()))
                .toList();
    }
}
