package io.jdwload.coordinator.attempt;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.book.Resumption;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.CommitRule;
import io.jdwload.core.protocol.Event;
import io.jdwload.postgres.ledger.Batch;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.postgres.session.TableShape;
import io.jdwload.sources.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/// The one place where commits are allowed.
///
/// A batch may commit once every reject before its end is in the synced journal and within the limit. The lanes' last
/// batches wait for each other, and for the checks on the load as a whole.
final class CommitGate {
    /// How long the last batches may take to end before the load looks for a reason, or heeds Ctrl+C.
    private static final Duration ENDING_TIME = Duration.ofSeconds(1);

    private final Setting setting;
    private final AttemptPlan plan;
    private final Crew crew;
    private final Tally tally;
    private final List<Batch> committed;
    private final List<Batch> prepared = new ArrayList<>();
    private final Map<Integer, Event.BatchReady> waiting = new HashMap<>();
    private final Map<Integer, Event.BatchReady> ending = new HashMap<>();
    private final long[] committedChunksByLane;
    private boolean finishing;
    private Instant expectedEnd = Instant.MIN;
    private boolean deciding;

    CommitGate(Setting setting, Footing footing, AttemptPlan plan, Crew crew, Tally tally) {
        this.setting = setting;
        this.plan = plan;
        this.crew = crew;
        this.tally = tally;
        committed = new ArrayList<>(footing.holdings().batches());
        committedChunksByLane = new long[plan.lanes().size()];
    }

    void add(Event.BatchReady batch) {
        waiting.put(batch.lane(), batch);
    }

    /// Lets through the batches whose time has come.
    void review(long countedChunks, boolean inputEnded) {
        if (finishing || (waiting.isEmpty() && !inputEnded)) {
            return;
        }
        List<Event.BatchReady> due = waiting.values().stream()
                .filter(batch -> !batch.last() && batch.chunkCount() <= countedChunks)
                .toList();
        if (!due.isEmpty()) {
            checkBeforeCommit();
            due.forEach(this::allow);
        } else if (inputEnded && waiting.size() == plan.lanes().size()) {
            checkBeforeCommit();
            checkWholeLoad();
            sealPipes();
            if (plan.commitRule() == CommitRule.UNRECORDED
                    || setting.survey().topology().writesThroughWrapper()) {
                decide();
            }
            finishing = true;
            expectedEnd = Instant.now().plus(ENDING_TIME);
            List.copyOf(waiting.values()).forEach(this::allow);
        }
    }

    void ended(int lane) {
        Event.BatchReady batch = requireNonNull(ending.remove(lane));
        Batch entry = new Batch(UUID.randomUUID(), plan.lanes().get(lane).part(), List.of(), batch.counts(), true);
        if (plan.commitRule() == CommitRule.PREPARED) {
            prepared.add(entry);
        } else {
            committed.add(entry);
            committedChunksByLane[lane] = batch.chunkCount();
        }
    }

    /// Makes the decision of a two-phase commit, and checks what the servers then hold against what was read.
    void conclude() {
        if (plan.commitRule() == CommitRule.PREPARED) {
            decide();
        }
        Holdings holdings = setting.book().conclude(plan.id(), committed);
        committed.clear();
        committed.addAll(holdings.batches());
        deciding = false;
        Resumption.checkIntact(plan.id().load(), holdings);
        checkAccounts(holdings.counts());
    }

    /// Whether the last batches have only just been let through, so that ending is quicker than stopping.
    boolean isAboutToEnd() {
        return isComplete() || Instant.now().isBefore(expectedEnd);
    }

    boolean isComplete() {
        return finishing && ending.isEmpty();
    }

    boolean isInDoubt() {
        return deciding || (plan.commitRule() != CommitRule.PREPARED && !ending.isEmpty());
    }

    /// How many chunks every lane has committed.
    long committedChunks() {
        return Arrays.stream(committedChunksByLane).min().orElse(0);
    }

    Holdings holdings() {
        return new Holdings(List.copyOf(committed), false);
    }

    private void allow(Event.BatchReady batch) {
        waiting.remove(batch.lane());
        ending.put(batch.lane(), batch);
        crew.members().get(plan.lanes().get(batch.lane()).owner()).send(new Command.Proceed(batch.lane()));
    }

    private void sealPipes() {
        Input input = setting.survey().input();
        if (input.isPiped()) {
            Checkpoint end = new Checkpoint(input.end(), tally.records(), tally.unconverted());
            setting.book().seal(plan.id(), input.pipeChecksum(setting.cancellation()::check), end);
        }
    }

    private void decide() {
        deciding = true;
        setting.book().decide(plan.id());
    }

    private void checkBeforeCommit() {
        Survey survey = setting.survey();
        setting.cancellation().check();
        tally.checkRecentUnchanged();
        setting.servers()
                .run(
                        setting.plan().logins().control(),
                        connection ->
                                TableShape.check(connection, survey.table().name(), survey.shape()));
        setting.plan().checks().checkSoFar(tally.records());
        setting.book().journal().sync();
    }

    private void checkWholeLoad() {
        Input input = setting.survey().input();
        input.checkUnchanged(0, input.end().position());
        RowCounts rows = waiting.values().stream()
                .map(Event.BatchReady::counts)
                .reduce(holdings().counts(), RowCounts::plus);
        checkAccounts(rows);
        tally.checkRate(tally.records());
        LoadPlan asked = setting.plan();
        asked.checks()
                .checkWhole(
                        setting.survey().table().name().toString(),
                        asked.writing().mode(),
                        tally.records(),
                        rows.loaded());
    }

    private void checkAccounts(RowCounts rows) {
        LoadReport.Counts counts = LoadReport.Counts.of(tally.records(), tally.rejected(), rows);
        if (!counts.addUp() || rows.refused() != tally.rejected() - tally.unconverted()) {
            throw Failure.failed(
                    "Internal error: the servers' %s do not match %s. Please report it.".formatted(rows, counts));
        }
    }
}
