package io.jdwload.postgres.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Transactions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;

/// Finds the ledger in a database, and creates it where the role may.
public final class LedgerSchema {
    private static final int VERSION = 1;
    private static final long INSTALL_LOCK = 0x6a64776c6f6164L; // "jdwload"
    private static final String INSUFFICIENT_PRIVILEGE = "42501";

    private LedgerSchema() {}

    /// The script that creates the ledger.
    public static String script() {
        try (InputStream script = requireNonNull(LedgerSchema.class.getResourceAsStream("ledger.sql"))) {
            return new String(script.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Whether the database has a ledger that this role can use.
    public static boolean exists(Connection connection) throws SQLException {
        boolean found = isTrue(connection, """
                SELECT EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                               WHERE n.nspname = 'jdwload' AND c.relname = 'version'
                                 AND has_schema_privilege(n.oid, 'USAGE'))""");
        if (found) {
            int version = Sql.one(connection, row -> row.getInt(1), "SELECT max(version) FROM jdwload.version");
            if (version != VERSION) {
                throw Failure.failed(
                        "The ledger in database %s is version %d, and this jdwload reads version %d. Upgrade jdwload."
                                .formatted(connection.getCatalog(), version, VERSION));
            }
        }
        return found;
    }

    /// Creates the ledger if it is missing, and says whether there is one now.
    public static boolean ensure(Connection connection) throws SQLException {
        if (exists(connection)) {
            return true;
        }
        if (!mayBeCreated(connection)) {
            return false;
        }
        try {
            return Transactions.run(connection, () -> {
                Sql.execute(connection, "SELECT pg_advisory_xact_lock(?)", INSTALL_LOCK);
                if (!exists(connection)) {
                    Sql.execute(connection, script());
                }
                return true;
            });
        } catch (SQLException e) {
            if (INSUFFICIENT_PRIVILEGE.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    /// Whether [#ensure] would create a ledger that is missing. A subscriber to all tables would stop at the first
    /// change to tables that it lacks, so a database that publishes them all gets none.
    public static boolean mayBeCreated(Connection connection) throws SQLException {
        return isTrue(connection, """
                SELECT has_database_privilege(current_database(), 'CREATE')
                   AND coalesce(has_schema_privilege(to_regnamespace('jdwload'), 'CREATE'), true)
                   AND NOT EXISTS (SELECT FROM pg_publication WHERE puballtables)""");
    }

    /// Whether the role may create staging tables in the ledger's schema, as a prepared transaction must.
    public static boolean allowsStaging(Connection connection) throws SQLException {
        return isTrue(connection, "SELECT has_schema_privilege('jdwload', 'CREATE')");
    }

    private static boolean isTrue(Connection connection, String query) throws SQLException {
        return Sql.one(connection, row -> row.getBoolean(1), query);
    }
}
