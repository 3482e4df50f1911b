package io.jdwload.coordinator;

import io.jdwload.coordinator.attempt.Capacity;
import io.jdwload.coordinator.attempt.Crew;
import io.jdwload.coordinator.attempt.LanePlanner;
import io.jdwload.coordinator.attempt.Setting;
import io.jdwload.coordinator.book.Book;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.book.LedgerBook;
import io.jdwload.coordinator.book.Leftovers;
import io.jdwload.coordinator.book.MemoryBook;
import io.jdwload.coordinator.book.Resumption;
import io.jdwload.coordinator.book.TableTurn;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.LockWait;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.rejects.RejectFiles;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.core.Login;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.session.Servers;
import io.jdwload.sources.InputFiles;
import java.util.List;
import java.util.Optional;

/// The start of a run: it takes the table's turn, settles what earlier loads left, and opens or reopens the load's
/// book.
final class Opening {
    private final LoadPlan plan;
    private final Servers servers;
    private final TableTurn turn;
    private final LoadListener listener;
    private final Cancellation cancellation;
    private final Outcome outcome;
    private final Login control;

    /// An open load, and what its servers allowed when it was opened.
    record Opened(Setting setting, Capacity capacity) {}

    Opening(
            LoadPlan plan,
            Servers servers,
            TableTurn turn,
            LoadListener listener,
            Cancellation cancellation,
            Outcome outcome) {
        this.plan = plan;
        this.servers = servers;
        this.turn = turn;
        this.listener = listener;
        this.cancellation = cancellation;
        this.outcome = outcome;
        this.control = plan.logins().control();
    }

    Opened open(InputFiles files, RejectFiles rejectFiles, Crew crew) {
        TargetTable table = takeTurn();
        Optional<LedgerBook> unfinished = settleLeftovers(table, files.isPiped() ? List.of() : files.keys());
        LockWait lockWait = new LockWait(plan.tuning(), listener);
        Survey survey = Survey.take(
                plan,
                files,
                table,
                servers,
                cancellation::check,
                (login, name) -> lockWait.untilReadable(servers, login, name, cancellation));
        unfinished.ifPresent(book -> Resumption.checkSame(book.entry(), survey.subject()));
        outcome.surveyed(survey);
        crew.muster(survey.logins(), false);
        Capacity capacity = Capacity.probe(servers, control, survey.logins());
        Book book;
        if (unfinished.isPresent()) {
            book = unfinished.get();
        } else if (capacity.hasLedger()) {
            LoadEntry.Buckets buckets = new LanePlanner(plan, survey, capacity, crew).chooseBuckets();
            book = LedgerBook.create(servers, control, survey, buckets, rejectFiles.file());
        } else {
            outcome.detail("Ledger", capacity.lackOfLedger());
            book = new MemoryBook(servers, survey.logins(), rejectFiles.file());
        }
        outcome.keptIn(book);
        turn.announce(book.id());
        return new Opened(new Setting(plan, survey, book, servers, turn, listener, cancellation), capacity);
    }

    /// Whoever had the turn before may have changed the table, so it is described again after a wait.
    private TargetTable takeTurn() {
        while (true) {
            TargetTable table = servers.call(control, connection -> Catalog.describe(connection, plan.table()));
            if (turn.tryTake(table.oid())) {
                return table;
            }
            listener.notice("Waiting for another load of " + table.name() + " to end.");
            turn.take(table.oid(), cancellation);
        }
    }

    /// Gives the unfinished load of the same input, if there is one.
    private Optional<LedgerBook> settleLeftovers(TargetTable table, List<String> inputs) {
        Optional<LedgerBook> resumed = Optional.empty();
        for (LoadEntry entry : Leftovers.find(servers, control, table)) {
            boolean ours = resumed.isEmpty() && Resumption.concerns(entry, inputs);
            if (ours) {
                outcome.doubt();
            }
            Optional<Leftovers.Settled> settled = Leftovers.settle(servers, plan.logins(), entry);
            if (ours) {
                Holdings holdings = settled.orElseThrow().holdings();
                outcome.settled(holdings);
                if (!holdings.isEmpty()) {
                    resumed = Optional.of(settled.get().book());
                    outcome.resumed(resumed.get());
                }
            }
        }
        return resumed;
    }
}
