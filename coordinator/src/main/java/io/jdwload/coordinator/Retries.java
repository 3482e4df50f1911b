package io.jdwload.coordinator;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Decides whether a load tries again after losing a worker or a server, and how soon.
final class Retries {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    /// Attempts that get going and still commit nothing, before the cause is taken to be lasting.
    private static final int MOST_FRUITLESS_ATTEMPTS = 8;

    private final Duration retryFor;

    /// Null from the end of an attempt until the first failure after it, which may come long afterwards.
    private @Nullable Instant deadline = Instant.MIN;

    private Duration pause = FIRST_PAUSE;
    private int fruitless;

    Retries(Duration retryFor) {
        this.retryFor = retryFor;
    }

    /// Notes that an attempt that had got going has ended. Until one has, a failure is a mistake rather than an outage.
    void attemptEnded(boolean afterCommits) {
        fruitless = afterCommits ? 0 : fruitless + 1;
        deadline = null;
        pause = FIRST_PAUSE;
    }

    /// Notes that every server and worker has just answered.
    void allIsWell() {
        attemptEnded(true);
    }

    /// The pause before the next try, or empty to give up.
    Optional<Duration> nextPause() {
        Instant now = Instant.now();
        if (deadline == null) {
            deadline = now.plus(retryFor);
        }
        if (!now.isBefore(deadline) || fruitless >= MOST_FRUITLESS_ATTEMPTS) {
            return Optional.empty();
        }
        Duration next = Collections.min(List.of(pause, LONGEST_PAUSE, Duration.between(now, deadline)));
        pause = next.multipliedBy(2);
        return Optional.of(next);
    }
}
