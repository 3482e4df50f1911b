package io.jdwload.cli;

import java.time.Duration;

/// One thing that goes wrong, and when.
///
/// @param occurrence which of the requests of that step it strikes at, counting from 1
/// @param delay how long a fault that strikes [Timing#SOON_AFTER] waits
/// @param returns whether a killed worker or server is started again at once, rather than after the command has ended
record Fault(Victim victim, Step step, int occurrence, Timing timing, Duration delay, boolean returns) {
    enum Victim {
        COORDINATOR,
        WORKER,
        WORKER_WITH_SPARE,
        SHARD,
        CONTROL,
        /// No process dies, but the request's connection breaks; at a random moment, all connections do.
        CONNECTION
    }

    enum Timing {
        /// The server never gets the request.
        BEFORE,
        /// The server has carried it out, and its reply is lost.
        AFTER,
        /// The server gets it only after the client has gone.
        LATE,
        /// The load goes on, and is struck wherever it has come to.
        SOON_AFTER
    }

    static Fault at(Victim victim, Timing timing, Step step) {
        return new Fault(victim, step, 1, timing, Duration.ZERO, true);
    }

    Fault number(int nth) {
        return new Fault(victim, step, nth, timing, delay, returns);
    }

    Fault stayingAway() {
        return new Fault(victim, step, occurrence, timing, delay, false);
    }

    /// Whether the load has all that it needs again soon after.
    boolean passes() {
        return switch (victim) {
            case COORDINATOR -> false;
            case WORKER, SHARD, CONTROL -> returns;
            case WORKER_WITH_SPARE, CONNECTION -> true;
        };
    }
}
