package io.jdwload.sources;

import io.jdwload.core.Failure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// Threads for work that may wait for ever on a pipe, so that the caller can keep watch, and give up by throwing.
final class Errands implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(100);

    private final ExecutorService threads;
    private final Runnable watch;

    Errands(int threadCount, Runnable watch) {
        this.watch = watch;
        threads = Executors.newFixedThreadPool(
                threadCount, Thread.ofPlatform().name("input-", 0).daemon().factory());
    }

    interface Errand<T, R> {
        R run(T item) throws InterruptedException;
    }

    /// Gives the results in order, or the first failure in that order.
    <T, R> List<R> map(List<T> items, Errand<T, R> errand) {
        List<Future<R>> results = items.stream()
                .map(item -> threads.submit(() -> errand.run(item)))
                .toList();
        return results.stream().map(this::await).toList();
    }

    private <R> R await(Future<R> result) {
        while (true) {
            watch.run();
            try {
                return result.get(TICK.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                // Time for another look around.
            } catch (ExecutionException _) {
                throw Failure.of(result.exceptionNow());
            } catch (InterruptedException e) {
                throw new Failure(Failure.Kind.INTERRUPTED, "Interrupted.", e);
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
