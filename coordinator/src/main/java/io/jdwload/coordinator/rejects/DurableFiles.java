package io.jdwload.coordinator.rejects;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/// Writes that survive a power cut.
final class DurableFiles {
    private DurableFiles() {}

    /// Gives `file` this content, all at once.
    static void replace(Path file, byte[] content) throws IOException {
        Path draft = Files.write(file.resolveSibling(file.getFileName() + ".draft"), content);
        sync(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        sync(requireNonNull(file.getParent()));
    }

    static void sync(Path fileOrDirectory) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrDirectory)) {
            channel.force(true);
        }
    }
}
