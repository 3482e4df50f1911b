package io.jdwload.sandbox;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/// The directories that servers live in.
public final class Directories {
    private Directories() {}

    /// Where things are kept between runs. Root's is outside its home, which the servers' user cannot enter.
    public static Path cache() {
        if (ServerUser.STANDS_IN_FOR_ROOT) {
            return create(Path.of("/var/cache/jdwload"));
        }
        String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return create(Path.of(requireNonNullElse(System.getenv("XDG_CACHE_HOME"), home + "/.cache"), "jdwload"));
    }

    /// A new directory under the system's temporary one.
    public static Path temporary(String prefix) {
        try {
            return create(Files.createTempDirectory(prefix));
        } catch (IOException e) {
            throw SandboxException.cannot("create a temporary directory", e);
        }
    }

    /// Makes a directory that only its owner can list, and that the servers' user can pass through.
    static Path create(Path directory) {
        try {
            Files.createDirectories(directory);
            String permissions = ServerUser.STANDS_IN_FOR_ROOT ? "rwx--x--x" : "rwx------";
            return Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString(permissions));
        } catch (IOException e) {
            throw SandboxException.cannot("create " + directory, e);
        }
    }

    /// Deletes a file or a whole tree, if it exists, without following links.
    public static void delete(Path root) {
        if (Files.notExists(root)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.toList().reversed()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            throw SandboxException.cannot("delete " + root, e);
        }
    }
}
