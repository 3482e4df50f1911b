package io.jdwload.coordinator;

import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.book.LedgerBook;
import io.jdwload.coordinator.book.Leftovers;
import io.jdwload.coordinator.book.TableTurn;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.postgres.ledger.LedgerSchema;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.ledger.LoadLog;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.session.LoadLock;
import io.jdwload.postgres.session.Servers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The commands that look after loads: `status`, `recover` and `abandon`.
public final class Upkeep implements AutoCloseable {
    private final Logins logins;
    private final Login control;
    private final Servers servers = new Servers();

    public record Status(LoadEntry entry, boolean running) {}

    /// What became of one load that had not closed its books.
    public sealed interface Recovery {
        LoadEntry entry();

        /// Some load of the same table is running, and settles or has settled this one itself.
        record Busy(LoadEntry entry) implements Recovery {}

        record Settled(LoadEntry entry, Holdings holdings, int preparedTransactions) implements Recovery {}

        record Stuck(LoadEntry entry, Failure failure) implements Recovery {}
    }

    /// @param remainderRecords how many records were written to the remainder, if one was asked for
    public record Abandoned(LoadEntry entry, Holdings holdings, RejectSummary rejects, OptionalLong remainderRecords) {}

    /// Where the records that were not loaded should go, and how to read the load's plan from its stored arguments.
    public record RemainderRequest(Path file, Function<List<String>, LoadPlan> planOf) {}

    public Upkeep(Logins logins) {
        this.logins = logins;
        this.control = logins.control();
    }

    public List<Status> status(int limit) {
        return servers.call(control, connection -> {
            if (!LedgerSchema.exists(connection)) {
                return List.of();
            }
            Predicate<UUID> running = LoadLock.running(connection);
            return LoadLog.recent(connection, limit).stream()
                    .map(entry -> new Status(
                            entry, entry.standing().state() == LoadEntry.State.UNFINISHED && running.test(entry.id())))
                    .toList();
        });
    }

    public List<Recovery> recover() {
        return Leftovers.find(servers, control).stream()
                .flatMap(entry -> recover(entry).stream())
                .toList();
    }

    private Optional<Recovery> recover(LoadEntry listed) {
        try (TableTurn turn = new TableTurn(control)) {
            if (!turn.tryTake(listed.subject().tableOid())) {
                return Optional.of(new Recovery.Busy(listed));
            }
            LoadEntry entry = reread(listed);
            return Leftovers.settle(servers, logins, entry)
                    .map(settled -> new Recovery.Settled(
                            entry, settled.holdings(), settled.book().resolvedTransactions()));
        } catch (Failure failure) {
            servers.close(); // A broken connection must not fail the other loads too.
            return Optional.of(new Recovery.Stuck(listed, failure));
        }
    }

    /// Forgets an unfinished load, whose id begins with `idPrefix`. The rows that it committed stay.
    public Abandoned abandon(String idPrefix, @Nullable RemainderRequest remainder) {
        LoadEntry listed = unfinished(idPrefix);
        try (TableTurn turn = new TableTurn(control)) {
            if (!turn.tryTake(listed.subject().tableOid())) {
                throw Failure.failed(
                        "A load of " + listed.subject().tableName() + " is running. Stop it, or wait for it to end.");
            }
            LoadEntry entry = unfinished(listed.id().toString());
            LedgerBook book = LedgerBook.open(servers, logins, entry);
            Footing footing = book.settle();
            Holdings holdings = footing.holdings();
            RejectSummary rejects = RejectSummary.NONE;
            OptionalLong written = OptionalLong.empty();
            if (remainder != null) {
                LoadPlan plan = remainder.planOf().apply(entry.subject().arguments());
                written = OptionalLong.of(Remainder.write(plan, servers, book, footing, remainder.file()));
            } else {
                rejects = book.publishRejects(holdings);
            }
            book.abandon(holdings);
            return new Abandoned(entry, holdings, rejects, written);
        }
    }

    private LoadEntry unfinished(String idPrefix) {
        List<LoadEntry> matches = Leftovers.find(servers, control).stream()
                .filter(entry -> entry.standing().state() == LoadEntry.State.UNFINISHED)
                .filter(entry -> !idPrefix.isEmpty() && entry.id().toString().startsWith(idPrefix))
                .toList();
        if (matches.size() != 1) {
            throw Failure.wrongCall(
                    "%s unfinished load in %s has an id that starts with \"%s\". jdwload status lists them."
                            .formatted(matches.isEmpty() ? "No" : "More than one", control.database(), idPrefix));
        }
        return matches.getFirst();
    }

    /// The load may have ended between the listing and our turn.
    private LoadEntry reread(LoadEntry entry) {
        return servers.call(control, connection -> LoadLog.find(connection, entry.id()))
                .orElseThrow();
    }

    @Override
    public void close() {
        servers.close();
    }
}
