package io.jdwload.sources.store;

import io.jdwload.core.Failure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The standard output of a command, which ends well only if the command does. No message repeats the command, since
/// it may hold a password.
final class ShellCommand implements Inlet {
    private static final Duration TIME_TO_END = Duration.ofSeconds(2);

    private final String command;
    private @Nullable Process process;
    private boolean stopped;

    ShellCommand(String command) {
        this.command = command;
    }

    @Override
    public synchronized InputStream open() throws IOException {
        if (stopped) {
            throw new InterruptedIOException();
        }
        Process started = new ProcessBuilder("/bin/sh", "-c", command)
                .inheritIO()
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        process = started;
        return new FilterInputStream(started.getInputStream()) {
            @Override
            public int read(byte[] into, int at, int length) throws IOException {
                int count = in.read(into, at, length);
                if (count < 0) {
                    checkExit(started.onExit().join().exitValue());
                }
                return count;
            }
        };
    }

    private static void checkExit(int status) {
        if (status != 0) {
            throw Failure.failed("The command of --from-command exited with " + status
                    + ", so its output may be incomplete. See its own messages, and correct it.");
        }
    }

    /// Asks the command and all that it has started to end, and kills those that do not.
    @Override
    public synchronized void stop() {
        stopped = true;
        if (process == null || !process.isAlive()) {
            return;
        }
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, TIME_TO_END.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        family.forEach(ProcessHandle::destroyForcibly);
    }
}
