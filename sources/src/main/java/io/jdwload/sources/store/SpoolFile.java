package io.jdwload.sources.store;

import io.jdwload.core.Failure;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A private file that has no name, so that not even a crash leaves it behind. For one thread at a time.
public final class SpoolFile implements AutoCloseable {
    private final SpoolSpace space;

    /// Not a channel, which an interrupt of any one reader would close for all.
    private @Nullable RandomAccessFile file;

    private long takenBytes;
    private @Nullable IOException trouble;
    private boolean closed;

    public SpoolFile(SpoolSpace space) {
        this.space = space;
    }

    /// Returns false if the space or the disk has no room, which is no reason to stop a load.
    public boolean write(long offset, byte[] bytes, int length) {
        long growth = Math.max(0, offset + length - takenBytes);
        if (closed || trouble != null || !space.take(growth)) {
            return false;
        }
        takenBytes += growth;
        try {
            seek(offset).write(bytes, 0, length);
            return true;
        } catch (IOException e) {
            trouble = e;
            return false;
        }
    }

    public void read(long offset, byte[] into, int at, int length) throws IOException {
        seek(offset).readFully(into, at, length);
    }

    /// Why a write was refused, and the cure.
    public String whyFull() {
        return trouble == null
                ? "Raise --spool-limit, or load from a file."
                : Failure.ofFile(Failure.Kind.FAILED, "write in " + space.directory(), trouble)
                                .getMessage() + " Name another place with --spool-dir, or load from a file.";
    }

    private RandomAccessFile seek(long offset) throws IOException {
        if (file == null) {
            Path path = Files.createTempFile(space.directory(), "jdwload-", ".spool");
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
            } finally {
                Files.delete(path);
            }
        }
        file.seek(offset);
        return file;
    }

    @Override
    public void close() {
        closed = true;
        space.give(takenBytes);
        takenBytes = 0;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException _) {
            // Nothing in it is needed any more.
        }
    }
}
