package io.jdwload.sandbox;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/// Names one process for good: the system reuses a pid, but not together with its start time.
record ProcessId(long pid, long startMillis) {
    // Each JVM works start times out from the boot time, which is rounded and follows clock adjustments.
    private static final long CLOCK_SLACK_MILLIS = 2_000;
    private static final Duration POLL_INTERVAL = Duration.ofMillis(5);
    private static final Duration KILL_TIMEOUT = Duration.ofSeconds(30);

    static ProcessId of(ProcessHandle process) {
        return new ProcessId(
                process.pid(),
                process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli());
    }

    /// The process, if it still runs. One that has ended but is not reaped yet has no command.
    Optional<ProcessHandle> find() {
        return ProcessHandle.of(pid)
                .filter(process -> Math.abs(of(process).startMillis - startMillis) <= CLOCK_SLACK_MILLIS)
                .filter(process -> process.info().command().isPresent());
    }

    /// Sends SIGKILL to the process and all its descendants, and waits until they are gone.
    void killTree() {
        List<ProcessId> tree = find().stream()
                .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .map(ProcessId::of)
                .toList();
        tree.forEach(member -> member.find().ifPresent(ProcessHandle::destroyForcibly));
        for (ProcessId member : tree) {
            if (!member.awaitExit(KILL_TIMEOUT)) {
                throw new SandboxException("Process " + member.pid + " is still running after SIGKILL.");
            }
        }
    }

    boolean awaitExit(Duration timeout) {
        return await(timeout, () -> find().isEmpty());
    }

    /// Polls until the condition holds, and says whether it did in time.
    static boolean await(Duration timeout, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                return false;
            }
            try {
                Thread.sleep(POLL_INTERVAL);
            } catch (InterruptedException e) {
                throw SandboxException.cannot("wait for a process", e);
            }
        }
        return true;
    }
}
