package io.jdwload.coordinator.attempt;

import java.time.Duration;

/// Paces a chore of the event loop.
public final class Every {
    private final long intervalNanos;
    private long lastNanos = System.nanoTime();

    public Every(Duration interval) {
        intervalNanos = interval.toNanos();
    }

    /// True at most once in each interval.
    public boolean isDue() {
        long now = System.nanoTime();
        if (now - lastNanos < intervalNanos) {
            return false;
        }
        lastNanos = now;
        return true;
    }
}
