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
import io.jdwload.coordinator.book.PipeRerun;
import io.jdwload.coordinator.book.Resumption;
import io.jdwload.coordinator.book.TableTurn;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.LockWait;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.rejects.RejectFiles;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.table.Distribution;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.catalog.Topology;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Servers;
import io.jdwload.sources.InputFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The start of a run: it takes the table's turn, settles what earlier loads left, and opens or reopens the load's
/// book.
final class Opening {
    private final LoadPlan plan;
    private final Servers servers;
    private final TableTurn turn;
    private final LoadListener listener;
    private final Cancellation cancellation;
    private final Outcome outcome;
    private final Retries retries;
    private final Login control;
    private @Nullable List<Login> shards;

    /// An open load, and what its servers allowed when it was opened.
    record Opened(Setting setting, Capacity capacity) {}

    /// The earlier loads that have committed something, and may be the one that is asked for again.
    private record Unfinished(Optional<LedgerBook> ofSameFiles, List<Leftovers.Settled> ofSamePipes) {}

    Opening(
            LoadPlan plan,
            Servers servers,
            TableTurn turn,
            LoadListener listener,
            Cancellation cancellation,
            Outcome outcome,
            Retries retries) {
        this.plan = plan;
        this.servers = servers;
        this.turn = turn;
        this.listener = listener;
        this.cancellation = cancellation;
        this.outcome = outcome;
        this.retries = retries;
        this.control = plan.logins().control();
    }

    Opened open(InputFiles files, RejectFiles rejectFiles, Crew crew) {
        TargetTable table = takeTurn();
        Unfinished leftovers = settleLeftovers(table, files.keys());
        Runnable watch = new PipeWatch(files, listener, cancellation, () -> checkCluster(table, crew));
        LockWait lockWait = new LockWait(plan.tuning(), listener);
        Survey survey = Survey.take(
                plan,
                files,
                table,
                servers,
                watch,
                (login, name) -> lockWait.untilReadable(servers, login, name, cancellation));
        Optional<LedgerBook> unfinished = leftovers
                .ofSameFiles()
                .or(() -> new PipeRerun(survey.input(), listener, watch)
                        .findAmong(leftovers.ofSamePipes())
                        .map(this::resume));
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
        if (files.isPiped() && plan.writing().commitsInBatches()) {
            outcome.detail("Batches", "one, since a pipe cannot be resumed");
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

    private Unfinished settleLeftovers(TargetTable table, List<String> inputs) {
        Optional<LedgerBook> resumed = Optional.empty();
        List<Leftovers.Settled> piped = new ArrayList<>();
        for (LoadEntry entry : Leftovers.find(servers, control, table)) {
            boolean ours = resumed.isEmpty() && Resumption.concerns(entry, inputs);
            if (ours) {
                outcome.doubt();
            }
            Optional<Leftovers.Settled> begun = Leftovers.settle(servers, plan.logins(), entry)
                    .filter(settled -> !settled.holdings().isEmpty());
            if (ours) {
                outcome.settled(Holdings.NONE);
                resumed = begun.map(this::resume);
            } else if (Resumption.readSamePipes(entry, inputs)) {
                begun.ifPresent(piped::add);
            }
        }
        return new Unfinished(resumed, piped);
    }

    private LedgerBook resume(Leftovers.Settled unfinished) {
        outcome.settled(unfinished.holdings());
        outcome.resumed(unfinished.book());
        return unfinished.book();
    }

    /// Once everyone has been seen to answer, a loss is an outage to wait out, as it is during an attempt.
    private void checkCluster(TargetTable table, Crew crew) {
        turn.check();
        if (shards == null) {
            shards = likelyServers(table);
        }
        servers.runEach(shards, connection -> Sql.execute(connection, "SELECT"));
        if (crew.checkIdle()) {
            retries.allIsWell();
        }
    }

    /// Which columns the input fills is not known yet, and what stands in the way of all may not concern those.
    private List<Login> likelyServers(TargetTable table) {
        try {
            return servers
                    .call(control, connection -> Topology.discover(connection, table, table.columns(), plan.logins()))
                    .distributions()
                    .stream()
                    .map(Distribution::login)
                    .distinct()
                    .toList();
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.TRANSIENT) {
                throw failure;
            }
            return List.of(control);
        }
    }
}
