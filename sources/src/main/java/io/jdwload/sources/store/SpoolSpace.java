package io.jdwload.sources.store;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The disk space in which one load may keep input that it could need again.
public final class SpoolSpace {
    private static final long DEFAULT_LIMIT_BYTES = 8L << 30;

    private final Path directory;
    private final long limitBytes;
    private long usedBytes;

    /// @param limitBytes null for the default, which leaves half of the free space alone
    public SpoolSpace(@Nullable Path directory, @Nullable Long limitBytes) {
        if (directory != null && !isUsable(directory)) {
            throw Failure.wrongCall("--spool-dir " + directory + " is not a directory that you may write to.");
        }
        this.directory = directory != null ? directory : defaultDirectory();
        this.limitBytes = limitBytes != null
                ? limitBytes
                : Math.min(DEFAULT_LIMIT_BYTES, this.directory.toFile().getUsableSpace() / 2);
    }

    /// `/tmp` comes last, since it often lies in memory.
    private static Path defaultDirectory() {
        return Stream.of(requireNonNullElse(System.getenv("TMPDIR"), ""), "/var/tmp")
                .filter(name -> !name.isEmpty())
                .map(Path::of)
                .filter(SpoolSpace::isUsable)
                .findFirst()
                .orElse(Path.of(System.getProperty("java.io.tmpdir")));
    }

    private static boolean isUsable(Path directory) {
        return Files.isDirectory(directory) && Files.isWritable(directory);
    }

    public long limitBytes() {
        return limitBytes;
    }

    Path directory() {
        return directory;
    }

    synchronized boolean take(long bytes) {
        boolean fits = bytes <= limitBytes - usedBytes;
        usedBytes += fits ? bytes : 0;
        return fits;
    }

    synchronized void give(long bytes) {
        usedBytes -= bytes;
    }
}
