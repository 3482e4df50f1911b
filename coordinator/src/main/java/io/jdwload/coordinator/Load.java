package io.jdwload.coordinator;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.attempt.Attempt;
import io.jdwload.coordinator.attempt.Capacity;
import io.jdwload.coordinator.attempt.Crew;
import io.jdwload.coordinator.attempt.LanePlanner;
import io.jdwload.coordinator.attempt.Schedule;
import io.jdwload.coordinator.attempt.Setting;
import io.jdwload.coordinator.book.Book;
import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.book.Resumption;
import io.jdwload.coordinator.book.TableTurn;
import io.jdwload.coordinator.create.NewTable;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.preflight.Preflight;
import io.jdwload.coordinator.rejects.RejectFiles;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.coordinator.report.LoadReport.Committed;
import io.jdwload.core.Failure;
import io.jdwload.core.Objections;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.session.Servers;
import io.jdwload.sources.InputFiles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a load to its report.
///
/// A load is a series of attempts. Whatever ends one (a refused row, a lost worker, a crash of this very process), the
/// next settles it, reads from the ledger what is committed, and loads the rest. So retry and resume are one mechanism.
public final class Load {
    private final LoadPlan plan;
    private final List<Crew.Candidate> workers;
    private final LoadListener listener;
    private final Cancellation cancellation;
    private final Servers servers = new Servers();
    private final TableTurn turn;
    private final Outcome outcome;
    private final Opening opening;
    private final Retries retries;
    private @Nullable Setting setting;
    private boolean refused;
    private boolean narrow;

    /// False from the moment an attempt has concluded until another begins.
    private boolean unsettled = true;

    /// @param start when the user asked for the load
    public Load(
            LoadPlan plan,
            List<Crew.Candidate> workers,
            LoadListener listener,
            Cancellation cancellation,
            Instant start) {
        this.plan = plan;
        this.workers = workers;
        this.listener = listener;
        this.cancellation = cancellation;
        turn = new TableTurn(plan.logins().control());
        outcome = new Outcome(plan, start);
        retries = new Retries(plan.tuning().retryFor());
        opening = new Opening(plan, servers, turn, listener, cancellation, outcome, retries);
    }

    public LoadReport run() {
        try (servers;
                turn) {
            LoadReport report = reachOutcome();
            listener.finished(report);
            closeBook(report);
            return report;
        }
    }

    private LoadReport reachOutcome() {
        RejectFiles rejectFiles = null;
        try (InputFiles files = InputFiles.find(plan.inputs())) {
            rejectFiles = RejectFiles.choose(plan.rejectFile(), files);
            if (plan.blueprint() != null) {
                NewTable.ifMissing(new Preflight(plan, workers, servers, listener, cancellation, Objections.STOP))
                        .ifPresent(table -> table.create(files));
            }
            attemptUntilDone(files, rejectFiles);
            return outcome.report(
                    null, rejectFiles.publish(requireNonNull(setting).book().journal()));
        } catch (RuntimeException | Error e) {
            return fail(Failure.of(e), rejectFiles);
        }
    }

    private void attemptUntilDone(InputFiles files, RejectFiles rejectFiles) {
        while (true) {
            try (Crew crew = new Crew(workers, cancellation)) {
                Capacity capacity = setting == null ? open(files, rejectFiles, crew) : reopen(setting, crew);
                attempt(requireNonNull(setting), capacity, crew);
                return;
            } catch (Failure failure) {
                prepareToRetry(failure);
            }
        }
    }

    private Capacity open(InputFiles files, RejectFiles rejectFiles, Crew crew) {
        Opening.Opened opened = opening.open(files, rejectFiles, crew);
        setting = opened.setting();
        return opened.capacity();
    }

    private Capacity reopen(Setting open, Crew crew) {
        holdTurn(open);
        // Settling first frees the locks and the prepared slots, even if no worker is left.
        outcome.settled(open.book().settle().holdings());
        crew.muster(open.survey().logins(), true);
        return Capacity.probe(servers, plan.logins().control(), open.survey().logins());
    }

    private void attempt(Setting open, Capacity capacity, Crew crew) {
        Book book = open.book();
        unsettled = true;
        Footing footing = book.settle();
        outcome.settled(footing.holdings());
        Resumption.checkIntact(book.id(), footing.holdings());
        Resumption.rewindJournal(book.journal(), footing);
        Schedule schedule =
                new LanePlanner(plan, open.survey(), capacity, crew).schedule(book, footing, refused, narrow);
        outcome.detail("Written", schedule.description(crew));
        Attempt attempt = new Attempt(open, footing, schedule, crew);
        try {
            attempt.run();
        } finally {
            outcome.attemptEnded(attempt);
            narrow |= attempt.blockedItself();
            if (attempt.hasBegun()) {
                retries.attemptEnded(attempt.holdings().batches().size()
                        > footing.holdings().batches().size());
            }
        }
        unsettled = false;
        outcome.completed();
        List<String> lagging = Aftercare.run(open, outcome.shares());
        if (!lagging.isEmpty()) {
            outcome.detail(
                    "Sequences",
                    "not advanced for " + String.join(", ", lagging)
                            + "; that takes UPDATE on them and SELECT on the table");
        }
    }

    private void prepareToRetry(Failure failure) {
        if (failure.kind() == Failure.Kind.ROW_REFUSED && !refused) {
            requireNonNull(setting).survey().input().obstacleToReplay().ifPresent(obstacle -> {
                throw Failure.failed(failure.getMessage() + "\n" + obstacle);
            });
            refused = true;
            return;
        }
        boolean hopeless = setting != null && !setting.book().isLedger() && outcome.committed() != Committed.NONE;
        if (hopeless) {
            throw failure;
        }
        waitOut(failure);
    }

    /// Pauses before another try, or throws the failure if that would be in vain.
    private void waitOut(Failure failure) {
        if (failure.kind() != Failure.Kind.TRANSIENT) {
            throw failure;
        }
        Duration pause = retries.nextPause().orElseThrow(() -> failure);
        listener.notice(failure.getMessage() + " Trying again.");
        servers.close();
        cancellation.pause(pause);
    }

    private LoadReport fail(Failure failure, @Nullable RejectFiles rejectFiles) {
        RejectSummary rejects = RejectSummary.NONE;
        if (setting != null && rejectFiles != null) {
            try {
                if (unsettled) {
                    servers.close();
                    settleAfterFailure(setting);
                }
                if (failure.kind() == Failure.Kind.TOO_MANY_REJECTS) {
                    rejects = rejectFiles.publish(setting.book().journal());
                }
            } catch (Failure second) {
                setting = null;
                if (second.kind() == Failure.Kind.TAKEN_OVER) {
                    outcome.doubt();
                    return outcome.report(second, rejects);
                }
                if (!second.getMessage().equals(failure.getMessage())) {
                    listener.notice("Could not clean up, which the next load of this table or jdwload recover will do: "
                            + second.getMessage());
                }
            }
        }
        return outcome.report(failure, rejects);
    }

    private void settleAfterFailure(Setting open) {
        if (!turn.isHeld() && !turn.tryTake(open.survey().table().oid())) {
            throw Failure.takenOver();
        }
        outcome.settled(open.book().settle().holdings());
    }

    private void holdTurn(Setting open) {
        if (!turn.isHeld()) {
            turn.take(open.survey().table().oid(), cancellation);
            turn.announce(open.book().id());
        }
    }

    /// Comes after the report: a load that dies before delivering it must still be there for its rerun to find.
    private void closeBook(LoadReport report) {
        if (setting == null) {
            return;
        }
        LoadEntry.State state = LoadEntry.State.FINISHED;
        if (report.failure() != null) {
            state = report.committed() == Committed.NONE ? LoadEntry.State.FAILED : LoadEntry.State.UNFINISHED;
        }
        try {
            leave(setting.book(), state, report.counts().totals());
        } catch (Failure failure) {
            listener.notice("Could not close the load in the ledger; see jdwload status. " + failure.getMessage());
        }
    }

    /// Worth waiting for: a completed load that stays unfinished would take the next load of that file for its rerun.
    private void leave(Book book, LoadEntry.State state, LoadEntry.Totals totals) {
        while (true) {
            try {
                book.leave(state, totals);
                return;
            } catch (Failure failure) {
                waitOut(failure);
            }
        }
    }
}
