package io.jdwload.coordinator.attempt;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.reject.Rejection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// One pass over what remains of a load. It ends with everything committed, or throws and leaves the rest to roll back.
public final class Attempt {
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration LEDGER_UPDATE_INTERVAL = Duration.ofSeconds(1);

    private final Setting setting;
    private final Footing footing;
    private final Schedule schedule;
    private final Crew crew;
    private final Tally tally;
    private final Refusals refusals;
    private final Window window;
    private final CommitGate gate;
    private final Checkpoints checkpoints;
    private final LockWatch lockWatch;
    private final Every progressReports = new Every(TICK);
    private final Every ledgerUpdates = new Every(LEDGER_UPDATE_INTERVAL);

    /// Chunks converted ahead of their turn to be counted.
    private final Map<Long, Event.Converted> converted = new HashMap<>();

    private final Map<Crew.Member, Long> takenByOwner = new HashMap<>();
    private long countedChunks;
    private int readyWorkers;

    public Attempt(Setting setting, Footing footing, Schedule schedule, Crew crew) {
        this.setting = setting;
        this.footing = footing;
        this.schedule = schedule;
        this.crew = crew;
        tally = new Tally(
                setting.survey().input(),
                setting.book().journal(),
                setting.plan().checks().rejectLimit(),
                footing,
                setting.cancellation());
        refusals = new Refusals(tally, schedule, this::proceed);
        window = new Window(crew.cores());
        gate = new CommitGate(setting, footing, schedule.plan(), crew, tally);
        checkpoints = new Checkpoints(footing.checkpoint());
        lockWatch = new LockWatch(setting);
        schedule.plan().lanes().forEach(lane -> takenByOwner.put(crew.members().get(lane.owner()), 0L));
    }

    public void run() {
        Remaining remaining = new Remaining(
                setting.survey().input(), footing, setting.plan().tuning().chunkSizeBytes());
        try (Feeder feeder = new Feeder(remaining, schedule.plan().lanes(), crew, window)) {
            tally.checkCount();
            List<Crew.Member> members = crew.members();
            for (int worker = 0; worker < members.size(); worker++) {
                members.get(worker)
                        .send(schedule.startFor(
                                worker, members, setting.plan().tuning().compress()));
            }
            while (!gate.isComplete()) {
                Crew.Message message = crew.poll(TICK);
                if (message != null) {
                    handle(message, feeder);
                }
                gate.review(countedChunks, feeder.endedAfter(countedChunks));
                keepWatch();
            }
            gate.conclude();
        } finally {
            tally.close();
            // Whoever has the table's turn next may cut the journal back, and nothing of ours must follow that.
            setting.book().journal().close();
        }
    }

    private void handle(Crew.Message message, Feeder feeder) {
        switch (message.event()) {
            case Event.Ready() -> {
                readyWorkers++;
                if (hasBegun()) {
                    feeder.start();
                }
            }
            case Event.Converted chunk -> {
                converted.put(chunk.index(), chunk);
                countInOrder(feeder);
            }
            case Event.Taken(long chunkCount) -> takenByOwner.put(requireNonNull(message.from()), chunkCount);
            case Event.Refused(int lane, List<Rejection> rejections) ->
                refusals.add(
                        lane,
                        rejections,
                        checkpoints.within(gate.committedChunks()).bookmark().position());
            case Event.BatchReady batch -> {
                refusals.batchReady(batch);
                gate.add(batch);
            }
            case Event.BatchEnded(int lane) -> gate.ended(lane);
            case Event.Failed(Failure failure) -> throw failure;
            case Event.Hello _ -> throw new IllegalStateException("A worker greeted twice");
        }
        long finished = countedChunks;
        for (long taken : takenByOwner.values()) {
            finished = Math.min(finished, taken);
        }
        window.finish(finished);
    }

    private void proceed(int lane) {
        crew.members().get(schedule.plan().lanes().get(lane).owner()).send(new Command.Proceed(lane));
    }

    private void countInOrder(Feeder feeder) {
        for (Event.Converted next = converted.remove(countedChunks);
                next != null;
                next = converted.remove(countedChunks)) {
            tally.add(next, feeder.takeEnd(countedChunks));
            checkpoints.offer(++countedChunks, tally.reached());
        }
    }

    private void keepWatch() {
        if (gate.isAboutToEnd()) {
            return;
        }
        setting.cancellation().check();
        lockWatch.check();
        if (progressReports.isDue()) {
            setting.listener().progress(tally.progress());
        }
        if (ledgerUpdates.isDue()) {
            setting.turn().check();
            setting.book().advance(footing.attempt(), checkpoints.within(gate.committedChunks()), counts().totals());
        }
    }

    /// Whether every worker was ready, so that rows began to flow.
    public boolean hasBegun() {
        return readyWorkers == crew.members().size();
    }

    /// Whether a commit was allowed and is not known to have ended.
    public boolean isInDoubt() {
        return gate.isInDoubt();
    }

    /// Whether the load's own connections were found waiting for each other.
    public boolean blockedItself() {
        return lockWatch.foundSelfWait();
    }

    /// What the load is known to have committed, in this attempt and before.
    public Holdings holdings() {
        return gate.holdings();
    }

    public LoadReport.Counts counts() {
        return LoadReport.Counts.of(
                tally.records(), tally.rejected(), holdings().counts());
    }
}
