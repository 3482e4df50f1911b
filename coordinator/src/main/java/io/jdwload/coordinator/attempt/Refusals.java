package io.jdwload.coordinator.attempt;

import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Lane;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.reject.Rejection;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;

/// Puts the rows that servers refuse on their way to the [Tally], which has to read each one's record again.
///
/// When every lane has just one batch, their refusals are merged into input order, so that one pass over an archive
/// serves them all. Lanes that commit in batches cannot wait for each other, and the text between them is kept instead.
final class Refusals {
    private final Tally tally;
    private final List<Lane> lanes;
    private final boolean merging;
    private final IntConsumer proceed;
    private final Map<Integer, Deque<Rejection>> waitingByLane = new HashMap<>();
    private final PriorityQueue<Integer> earliest = new PriorityQueue<>(
            Comparator.comparingLong(lane -> waitingOf(lane).element().origin().position()));
    private int finishedLanes;

    /// @param proceed tells a lane that what it reported is in the journal
    Refusals(Tally tally, Schedule schedule, IntConsumer proceed) {
        this.tally = tally;
        this.proceed = proceed;
        lanes = schedule.plan().lanes();
        merging = lanes.size() == 1
                || schedule.targets().stream().allMatch(target -> target.batchRows() == LaneTarget.ONE_BATCH);
    }

    /// @param checkpoint a position before which no lane will refuse anything more
    void add(int lane, List<Rejection> rejections, long checkpoint) {
        if (!merging) {
            tally.expectRefusalsFrom(checkpoint);
        }
        waitingOf(lane).addAll(rejections);
        earliest.add(lane);
        pass();
    }

    void batchReady(Event.BatchReady batch) {
        if (batch.last()) {
            finishedLanes++;
            pass();
        }
    }

    private void pass() {
        while (!earliest.isEmpty() && (!merging || earliest.size() + finishedLanes == lanes.size())) {
            int lane = earliest.remove();
            tally.addRefused(lanes.get(lane).part(), lane, waitingOf(lane).remove());
            if (waitingOf(lane).isEmpty()) {
                tally.checkCount();
                proceed.accept(lane);
            } else {
                earliest.add(lane);
            }
        }
    }

    private Deque<Rejection> waitingOf(int lane) {
        return waitingByLane.computeIfAbsent(lane, _ -> new ArrayDeque<>());
    }
}
