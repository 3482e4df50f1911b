package io.jdwload.postgres.login;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGEnvironment;
import org.postgresql.jdbcurlresolver.PgPassParser;
import org.postgresql.jdbcurlresolver.PgServiceConfParser;
import org.postgresql.util.PGPropertyUtil;

/// libpq's password and service files, read by the driver's parsers.
final class LibpqFiles {
    private LibpqFiles() {}

    /// Like psql, ignores a file that others may use.
    static @Nullable String password(Path file, Address address, String database, String user) {
        if (!isPrivate(file)) {
            return null;
        }
        return reading(
                PGEnvironment.ORG_POSTGRESQL_PGPASSFILE,
                file.toAbsolutePath().toString(),
                () -> PgPassParser.getPassword(address.host(), Integer.toString(address.port()), database, user));
    }

    /// The libpq keywords that a service sets.
    ///
    /// @param file where to look, or empty for the usual places
    static Map<String, String> service(String file, String name) {
        Properties found = reading(
                PGEnvironment.ORG_POSTGRESQL_PGSERVICEFILE, file, () -> PgServiceConfParser.getServiceProperties(name));
        if (found == null) {
            throw Failure.wrongCall("The service \"" + name + "\" is not defined. Check PGSERVICE and its file.");
        }
        return found.stringPropertyNames().stream()
                .collect(Collectors.toMap(PGPropertyUtil::translatePGPropertyToPGService, found::getProperty));
    }

    /// A system property is the only way to tell these parsers which file to read.
    private static synchronized <T> @Nullable T reading(
            PGEnvironment property, String file, Supplier<@Nullable T> parser) {
        System.setProperty(property.getName(), file);
        try {
            return parser.get();
        } finally {
            System.clearProperty(property.getName());
        }
    }

    private static boolean isPrivate(Path file) {
        try {
            return EnumSet.range(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_EXECUTE)
                    .containsAll(Files.getPosixFilePermissions(file));
        } catch (UnsupportedOperationException _) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
