package io.jdwload.sandbox;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.UUID;
import org.tukaani.xz.XZInputStream;

/// The zonky build of PostgreSQL that Maven put on the class path, unpacked on first use.
final class BundledPostgres {
    static final int MAJOR_VERSION = 18;

    private BundledPostgres() {}

    static synchronized Path binDirectory() {
        URL archive = archive();
        try {
            // The size tells one release from the next without reading the archive.
            String name = "postgresql-" + MAJOR_VERSION + "-"
                    + archive.openConnection().getContentLengthLong();
            Path home = Directories.cache().resolve(name);
            if (Files.notExists(home)) {
                unpack(archive, home);
            }
            return home.resolve("bin");
        } catch (IOException | InterruptedException e) {
            throw SandboxException.cannot("unpack PostgreSQL " + MAJOR_VERSION, e);
        }
    }

    private static URL archive() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace("mac os x", "darwin");
        String processor =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "arm_64");
        URL archive = BundledPostgres.class.getResource("/postgres-" + system + "-" + processor + ".txz");
        if (archive == null) {
            throw new SandboxException("No PostgreSQL is bundled for %s on %s. Install one with postgres_fdw."
                    .formatted(system, processor));
        }
        return archive;
    }

    /// Unpacks beside `home` and renames, so that another process sees all of it or none.
    private static void unpack(URL archive, Path home) throws IOException, InterruptedException {
        Path partial = Directories.create(home.resolveSibling("partial-" + UUID.randomUUID()));
        try {
            Process tar = new ProcessBuilder("tar", "-xof", "-")
                    .directory(partial.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (InputStream contents = new XZInputStream(new BufferedInputStream(archive.openStream()));
                    OutputStream pipe = tar.getOutputStream()) {
                contents.transferTo(pipe);
            }
            if (tar.waitFor() != 0) {
                throw new IOException("tar failed in " + partial);
            }
            Files.move(partial, home, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            boolean anotherProcessWasFaster = Files.exists(home);
            if (!anotherProcessWasFaster) {
                throw e;
            }
        } finally {
            Directories.delete(partial);
        }
    }
}
