package io.jdwload.worker;

import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Spans;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.CommitRule;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.table.Column;
import io.jdwload.postgres.ledger.BatchLog;
import io.jdwload.postgres.ledger.PreparedLanes;
import io.jdwload.postgres.login.SqlFailures;
import io.jdwload.postgres.session.ServerFacts;
import io.jdwload.postgres.session.TableShape;
import io.jdwload.postgres.session.Transactions;
import io.jdwload.postgres.write.BatchWriter;
import io.jdwload.postgres.write.WritePlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/// Writes one lane, batch after batch. It ends a transaction only when the coordinator says so.
final class LaneWriter {
    private static final int REFUSALS_PER_EVENT = 2_000;

    private final AttemptPlan plan;
    private final LaneTarget target;
    private final Pools pools;
    private final Inboxes.Inbox inbox;
    private final Consumer<Event> events;
    private final Semaphore permission = new Semaphore(0);
    private final List<Rejection> refusals = new ArrayList<>();
    private long chunkCount;
    private boolean inputEnded;

    LaneWriter(AttemptPlan plan, LaneTarget target, Pools pools, Inboxes.Inbox inbox, Consumer<Event> events) {
        this.plan = plan;
        this.target = target;
        this.pools = pools;
        this.inbox = inbox;
        this.events = events;
    }

    void run(Runnable onConnected) throws InterruptedException {
        Login login = target.distribution().login();
        try {
            try (Connection connection = pools.borrow(login)) {
                checkIdentity(connection);
            }
            onConnected.run();
            while (!inputEnded) {
                // Not given back after a failure: a half-sent COPY cannot be rolled back, only cut off with its pool.
                Connection connection = pools.borrow(login);
                writeBatch(connection);
                connection.close();
            }
        } catch (SQLException e) {
            throw SqlFailures.of(e, login);
        }
    }

    void proceed() {
        permission.release();
    }

    private void checkIdentity(Connection connection) throws SQLException {
        if (!ServerFacts.read(connection).identity().equals(target.serverIdentity())) {
            throw new Failure(
                    Failure.Kind.TRANSIENT,
                    ("The server that the worker finds at %s is not the one that the command found there. Unless it has just"
                                    + " restarted, give it an address that means the same on both hosts.")
                            .formatted(target.distribution().login().address()));
        }
    }

    private void writeBatch(Connection connection) throws SQLException, InterruptedException {
        Transactions.begin(connection, plan.rules().timeZone());
        BatchWriter writer = BatchWriter.begin(connection, writePlan());
        Spans spans = new Spans();
        long rows = 0;
        while (rows < target.batchRows()) {
            Slice slice = inbox.take();
            if (slice == null) {
                inputEnded = true;
                break;
            }
            chunkCount++;
            spans.add(slice.span());
            if (slice.rows().count() > 0) {
                rows += slice.rows().count();
                writer.write(slice.rows());
                Buffers.give(slice.rows().bytes());
            }
        }
        RowCounts counts = writer.finish(this::refuse);
        reportRefusals();
        if (counts.total() != rows) {
            throw Failure.failed("%s was sent %,d rows and accounts for %,d, so the batch was rolled back."
                    .formatted(target.distribution().table(), rows, counts.total()));
        }
        TableShape.check(connection, target.distribution().table(), target.tableShape());
        ask(new Event.BatchReady(target.lane(), chunkCount, counts, inputEnded));
        end(connection, spans, counts);
        events.accept(new Event.BatchEnded(target.lane()));
    }

    private void end(Connection connection, Spans spans, RowCounts counts) throws SQLException {
        int part = plan.lanes().get(target.lane()).part();
        if (plan.commitRule() != CommitRule.UNRECORDED
                && !BatchLog.add(
                        connection, plan.id(), part, target.distribution().table(), spans, counts)) {
            throw Failure.takenOver();
        }
        if (plan.commitRule() == CommitRule.PREPARED) {
            PreparedLanes.prepare(connection, plan.id(), target.lane());
        }
        connection.commit();
    }

    private WritePlan writePlan() {
        List<Column> columns = target.distribution().rename(plan.columns());
        return new WritePlan(
                target.distribution().table(),
                columns,
                plan.mode(),
                plan.staged(),
                plan.dropDuplicates(),
                target.soleWriter(),
                target.wholeLoad(),
                plan.commitRule() == CommitRule.PREPARED);
    }

    private void refuse(Rejection rejection) {
        refusals.add(rejection);
        if (refusals.size() == REFUSALS_PER_EVENT) {
            reportRefusals();
        }
    }

    private void reportRefusals() {
        if (!refusals.isEmpty()) {
            ask(new Event.Refused(target.lane(), List.copyOf(refusals)));
            refusals.clear();
        }
    }

    private void ask(Event question) {
        events.accept(question);
        try {
            permission.acquire();
        } catch (InterruptedException e) {
            throw new Failure(Failure.Kind.INTERRUPTED, "The attempt was closed.", e);
        }
    }
}
