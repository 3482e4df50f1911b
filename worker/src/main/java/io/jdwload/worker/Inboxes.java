package io.jdwload.worker;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Slice;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The slices waiting for this worker's lanes, put back into input order. The coordinator's window bounds them, and
/// moves on as the slowest lane takes its own.
final class Inboxes {
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<Integer, Inbox> byLane = new HashMap<>();
    private final Consumer<Event> events;
    private long chunkCount = Long.MAX_VALUE;
    private long takenByAll;

    Inboxes(Consumer<Event> events) {
        this.events = events;
    }

    /// Adds a lane, before any slice arrives.
    Inbox open(int lane) {
        return byLane.computeIfAbsent(lane, _ -> new Inbox());
    }

    void deliver(Slice slice) {
        Inbox inbox = requireNonNull(byLane.get(slice.lane()), "a slice for another worker's lane");
        lock.lock();
        try {
            inbox.waiting.put(slice.chunkIndex(), slice);
            if (slice.chunkIndex() == inbox.taken) {
                inbox.changed.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    void endInput(long chunkCount) {
        lock.lock();
        try {
            this.chunkCount = chunkCount;
            byLane.values().forEach(inbox -> inbox.changed.signal());
        } finally {
            lock.unlock();
        }
    }

    private void reportTaken() {
        long least = Long.MAX_VALUE;
        for (Inbox inbox : byLane.values()) {
            least = Math.min(least, inbox.taken);
        }
        if (least > takenByAll) {
            takenByAll = least;
            events.accept(new Event.Taken(least));
        }
    }

    final class Inbox {
        private final Condition changed = lock.newCondition();
        private final Map<Long, Slice> waiting = new HashMap<>();
        private long taken;

        /// Waits for the slice of the next chunk; null once the input has ended.
        @Nullable
        Slice take() throws InterruptedException {
            lock.lockInterruptibly();
            try {
                while (taken < chunkCount) {
                    Slice slice = waiting.remove(taken);
                    if (slice != null) {
                        taken++;
                        reportTaken();
                        return slice;
                    }
                    changed.await();
                }
                return null;
            } finally {
                lock.unlock();
            }
        }
    }
}
