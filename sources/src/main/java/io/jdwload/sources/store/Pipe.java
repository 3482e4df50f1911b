package io.jdwload.sources.store;

import io.jdwload.core.Failure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/// Standard input, a named pipe or a command's output. A thread of its own copies it into a [Spool], so that nobody
/// else ever waits on the pipe itself, and so that it can be read again.
public final class Pipe implements Store, AutoCloseable {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final int FINGERPRINT_BYTES = 16 << 10;
    private static final String UNNAMED = "a pipe";

    private final String name;
    private final String key;
    private final Inlet inlet;
    private final Spool spool;
    private final Thread pump = Thread.ofPlatform().name("pipe").daemon().unstarted(this::pump);

    /// Two polynomials give 64 bits, and the processor computes both far faster than any digest.
    private final List<Checksum> checksums = List.of(new CRC32C(), new CRC32());

    private Pipe(String name, String key, Inlet inlet, SpoolSpace space) {
        this.name = name;
        this.key = "(" + key + ")";
        this.inlet = inlet;
        spool = new Spool(name, space);
    }

    public static Pipe standardInput(SpoolSpace space) {
        Inlet inlet = () -> new FilterInputStream(System.in) {
            @Override
            public void close() {
                // It is not ours.
            }
        };
        return new Pipe("stdin", "standard input", inlet, space);
    }

    public static Pipe command(String command, SpoolSpace space) {
        return new Pipe("command", "a command", new ShellCommand(command), space);
    }

    /// A named pipe, a device, or a descriptor that this process was given.
    public static Pipe at(Path path, SpoolSpace space) {
        String key =
                isDescriptor(path) ? UNNAMED : "pipe " + path.toAbsolutePath().normalize();
        return new Pipe(path.toString(), key, () -> Channels.newInputStream(FileChannel.open(path)), space);
    }

    /// Such a path, which process substitution gives, means something else in every process.
    public static boolean isDescriptor(Path path) {
        return Stream.of("/dev/stdin", "/dev/fd", "/proc/self/fd").anyMatch(path::startsWith);
    }

    /// Whether a [Store#key] is a pipe's. A file's is an absolute path.
    public static boolean isKey(String key) {
        return key.startsWith("(");
    }

    /// Opens the pipe or starts the command, unless that is done.
    public synchronized void start() {
        if (pump.getState() == Thread.State.NEW) {
            pump.start();
        }
    }

    private void pump() {
        try (InputStream stream = inlet.open()) {
            byte[] block = new byte[BLOCK_BYTES];
            for (int length = stream.read(block); length >= 0; length = stream.read(block)) {
                for (Checksum checksum : checksums) {
                    checksum.update(block, 0, length);
                }
                spool.add(block, length);
            }
            spool.end();
        } catch (InterruptedException _) {
            // The load is over.
        } catch (IOException e) {
            spool.fail(unreadable(e));
        } catch (RuntimeException | Error e) {
            spool.fail(Failure.of(e));
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public InputStream open(long offset) {
        start();
        return new BulkStream() {
            private long next = offset;

            @Override
            public int read(byte[] into, int at, int length) throws IOException {
                try {
                    int count = length == 0 ? 0 : spool.read(next, into, at, length);
                    next += Math.max(count, 0);
                    return count;
                } catch (InterruptedException _) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("interrupted");
                }
            }

            @Override
            public long skip(long count) {
                next += count;
                return count;
            }
        };
    }

    @Override
    public long sizeBytes() {
        return spool.receivedBytes();
    }

    @Override
    public boolean isWhole() {
        return spool.hasEnded();
    }

    /// A checksum of its first bytes.
    @Override
    public String fingerprint() throws IOException {
        try (InputStream stream = open(0)) {
            return UUID.nameUUIDFromBytes(stream.readNBytes(FINGERPRINT_BYTES)).toString();
        }
    }

    /// The size and checksums of all its bytes. This waits for the end, even if the spool has no room for the rest.
    public String checksum() throws InterruptedException {
        start();
        spool.awaitEnd();
        return sizeBytes() + checksums.stream().map(sum -> "-" + sum.getValue()).collect(Collectors.joining());
    }

    /// Why it cannot be read from its start any more, and the cure; empty if it can.
    public Optional<String> obstacleToReplay() {
        return spool.obstacleToReplay();
    }

    @Override
    public void checkUnchanged() {
        // What has arrived cannot change.
    }

    @Override
    public void close() {
        spool.close();
        pump.interrupt();
        inlet.stop();
    }
}
