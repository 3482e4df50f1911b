package io.jdwload.coordinator;

import io.jdwload.coordinator.attempt.Every;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.sources.InputFiles;
import java.time.Duration;
import java.time.Instant;

/// Keeps watch while a load that has not begun waits for a pipe, which may stay silent for ever.
final class PipeWatch implements Runnable {
    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final Duration WORTH_A_NOTICE = Duration.ofSeconds(5);

    private final InputFiles files;
    private final LoadListener listener;
    private final Cancellation cancellation;
    private final Runnable checkCluster;
    private final Every looks = new Every(INTERVAL);
    private final Instant noticeTime = Instant.now().plus(WORTH_A_NOTICE);

    /// @param checkCluster fails if a server or a worker has been lost
    PipeWatch(InputFiles files, LoadListener listener, Cancellation cancellation, Runnable checkCluster) {
        this.files = files;
        this.listener = listener;
        this.cancellation = cancellation;
        this.checkCluster = checkCluster;
    }

    @Override
    public void run() {
        cancellation.check();
        if (!looks.isDue() || files.openPipes().isEmpty()) {
            return;
        }
        checkCluster.run();
        if (Instant.now().isAfter(noticeTime)) {
            listener.notice("Waiting for input from " + String.join(", ", files.openPipes()) + ".");
        }
    }
}
