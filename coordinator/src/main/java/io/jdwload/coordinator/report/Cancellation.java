package io.jdwload.coordinator.report;

import io.jdwload.core.Failure;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/// The user's wish to stop. The load looks at it wherever stopping is safe.
public final class Cancellation {
    private final CountDownLatch requested = new CountDownLatch(1);

    public void request() {
        requested.countDown();
    }

    public void check() {
        if (requested.getCount() == 0) {
            throw interrupted();
        }
    }

    /// Waits, unless the user cancels first.
    public void pause(Duration duration) {
        try {
            if (requested.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
                throw interrupted();
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    public static Failure interrupted() {
        return new Failure(Failure.Kind.INTERRUPTED, "Interrupted.");
    }
}
