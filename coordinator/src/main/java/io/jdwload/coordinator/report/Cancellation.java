package io.jdwload.coordinator.report;

import io.jdwload.core.Failure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// The user's wish to stop. The load looks at it wherever stopping is safe.
public final class Cancellation {
    private final CompletableFuture<Boolean> requested = new CompletableFuture<>();

    public void request() {
        requested.complete(true);
    }

    public void check() {
        if (requested.isDone()) {
            throw interrupted();
        }
    }

    /// Waits, unless the user cancels first.
    public void pause(Duration duration) {
        await(new CompletableFuture<Boolean>().completeOnTimeout(true, duration.toNanos(), TimeUnit.NANOSECONDS));
    }

    /// Waits for an answer, unless the user cancels first.
    public <T> T await(CompletableFuture<T> answer) {
        CompletableFuture.anyOf(requested, answer).join();
        check();
        return answer.join();
    }

    public static Failure interrupted() {
        return new Failure(Failure.Kind.INTERRUPTED, "Interrupted.");
    }
}
