package io.jdwload.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One installation of PostgreSQL's server programs.
public record PostgresBinaries(Path binDirectory, int majorVersion) {
    private static final int OLDEST = 15;
    private static final int NEWEST = 18;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");
    private static final List<String> USUAL_PLACES = List.of(
            "/usr/lib/postgresql/%d/bin",
            "/usr/pgsql-%d/bin",
            "/usr/libexec/postgresql%d",
            "/opt/homebrew/opt/postgresql@%d/bin",
            "/usr/local/opt/postgresql@%d/bin",
            "/Applications/Postgres.app/Contents/Versions/%d/bin");

    /// The programs in `binDirectory` if one is given, else the machine's newest, else the bundled ones.
    public static PostgresBinaries choose(@Nullable Path binDirectory) {
        if (binDirectory != null) {
            return in(binDirectory);
        }
        return installed()
                .max(Comparator.comparingInt(PostgresBinaries::majorVersion))
                .orElseGet(PostgresBinaries::bundled);
    }

    /// The machine's installation of that major version, else the bundled one if it matches.
    public static PostgresBinaries ofVersion(int majorVersion) {
        return installed()
                .filter(binaries -> binaries.majorVersion == majorVersion)
                .findFirst()
                .or(() -> majorVersion == BundledPostgres.MAJOR_VERSION ? Optional.of(bundled()) : Optional.empty())
                .orElseThrow(() -> new SandboxException(
                        "PostgreSQL %d with postgres_fdw is not installed. Install it, or use %d, which is bundled."
                                .formatted(majorVersion, BundledPostgres.MAJOR_VERSION)));
    }

    private static PostgresBinaries bundled() {
        return in(BundledPostgres.binDirectory());
    }

    private static PostgresBinaries in(Path binDirectory) {
        Path postgres = binDirectory.toAbsolutePath().resolve("postgres");
        if (!Files.isExecutable(postgres)) {
            throw new SandboxException(
                    binDirectory + " has no postgres program. Name the directory that holds initdb and postgres.");
        }
        ServerUser.requireAccess(postgres.resolveSibling(""));
        Matcher version = VERSION.matcher(ServerUser.run("run " + postgres, postgres, "--version"));
        int majorVersion = version.find() ? Integer.parseInt(version.group(1)) : 0;
        if (majorVersion < OLDEST || majorVersion > NEWEST) {
            throw new SandboxException(
                    "%s is not PostgreSQL %d to %d. Name another installation.".formatted(postgres, OLDEST, NEWEST));
        }
        return new PostgresBinaries(postgres.resolveSibling(""), majorVersion);
    }

    private static Stream<PostgresBinaries> installed() {
        Stream<Path> usual = IntStream.rangeClosed(OLDEST, NEWEST)
                .boxed()
                .flatMap(version -> USUAL_PLACES.stream().map(place -> place.replace("%d", version.toString())))
                .map(place -> Path.of(place, "postgres"));
        return Stream.concat(Programs.onPath("postgres").stream(), usual).flatMap(PostgresBinaries::ifUsable);
    }

    private static Stream<PostgresBinaries> ifUsable(Path postgres) {
        try {
            return Stream.of(in(postgres.toRealPath().resolveSibling(""))).filter(PostgresBinaries::hasPostgresFdw);
        } catch (IOException | SandboxException _) {
            return Stream.empty();
        }
    }

    /// Looks where packagers put extensions, since `pg_config` often comes only with the development files.
    private boolean hasPostgresFdw() {
        return Stream.of(
                        "../share",
                        "../share/postgresql",
                        "../share/pgsql",
                        "../share/postgresql@" + majorVersion,
                        "../../share/postgresql" + majorVersion,
                        "../../../../share/postgresql/" + majorVersion)
                .anyMatch(share -> Files.exists(binDirectory.resolve(share, "extension", "postgres_fdw.control")));
    }

    Path program(String name) {
        return binDirectory.resolve(name);
    }
}
