package io.jdwload.sources.store;

import io.jdwload.core.Failure;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What has come through a pipe: as much of its start as the disk has room for, and after that only the latest bytes.
final class Spool implements AutoCloseable {
    private static final int RECENT_BYTES = 4 << 20;

    /// How far the writer may run ahead once the disk is full. The rest of the recent bytes lie behind the reader, so
    /// that a layout can be recognised even with no disk at all.
    private static final int AHEAD_BYTES = 1 << 20;

    private final String name;
    private final SpoolFile file;

    /// A ring, made when the disk is full.
    private byte[] recent = {};

    private long received;
    private long onDisk;
    private long furthestRead;
    private boolean ended;
    private @Nullable Failure failure;

    Spool(String name, SpoolSpace space) {
        this.name = name;
        file = new SpoolFile(space);
    }

    /// Waits rather than drop bytes that nobody has read.
    synchronized void add(byte[] block, int length) throws InterruptedException {
        if (onDisk == received && file.write(onDisk, block, length)) {
            onDisk += length;
        } else {
            while (received - Math.max(onDisk, furthestRead) >= AHEAD_BYTES) {
                wait();
            }
            remember(block, length);
        }
        received += length;
        notifyAll();
    }

    private void remember(byte[] block, int length) {
        if (recent.length == 0) {
            recent = new byte[RECENT_BYTES];
        }
        int start = (int) (received % RECENT_BYTES);
        int fitting = Math.min(length, RECENT_BYTES - start);
        System.arraycopy(block, 0, recent, start, fitting);
        System.arraycopy(block, fitting, recent, 0, length - fitting);
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    /// Every read fails from now on: what has arrived is of no use without the rest.
    synchronized void fail(Failure cause) {
        failure = cause;
        notifyAll();
    }

    /// Waits for at least one byte; -1 at the end.
    synchronized int read(long offset, byte[] into, int at, int length) throws IOException, InterruptedException {
        await(offset);
        if (offset >= received) {
            return -1;
        }
        if (offset < onDisk) {
            int count = (int) Math.min(length, onDisk - offset);
            file.read(offset, into, at, count);
            return count;
        }
        if (offset < received - RECENT_BYTES) {
            throw Failure.failed(obstacleToReplay().orElseThrow());
        }
        int start = (int) (offset % RECENT_BYTES);
        int count = (int) Math.min(Math.min(length, RECENT_BYTES - start), received - offset);
        System.arraycopy(recent, start, into, at, count);
        return count;
    }

    synchronized void awaitEnd() throws InterruptedException {
        await(Long.MAX_VALUE);
    }

    private void await(long offset) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (offset > furthestRead) {
            furthestRead = offset;
            notifyAll();
        }
        while (offset >= received && !ended && failure == null) {
            wait();
        }
        if (failure != null) {
            throw failure;
        }
    }

    synchronized long receivedBytes() {
        return received;
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized Optional<String> obstacleToReplay() {
        return onDisk >= received - RECENT_BYTES
                ? Optional.empty()
                : Optional.of("The load has to read %s again, but only its first %,d bytes were kept. %s"
                        .formatted(name, onDisk, file.whyFull()));
    }

    @Override
    public synchronized void close() {
        fail(new Failure(Failure.Kind.INTERRUPTED, "Interrupted."));
        file.close();
    }
}
