package io.jdwload.postgres.login;

import io.jdwload.sandbox.Database;
import java.sql.Connection;
import java.util.concurrent.atomic.AtomicInteger;

/// Ways into a test's database.
public final class TestLogins {
    /// Has every character that a URL or a password file treats specially.
    public static final String PASSWORD = "p@:/ %#x";

    private static final AtomicInteger ROLES = new AtomicInteger();

    private TestLogins() {}

    public static Logins superuser(Database database) {
        return Logins.from(null, null, null, null, database.environment());
    }

    /// Creates a role with no rights on the servers of all the databases, and logs in to the first.
    public static Logins newRole(Database... databases) {
        String role = "plain_role_" + ROLES.incrementAndGet();
        for (Database database : databases) {
            database.execute("CREATE ROLE " + role + " LOGIN PASSWORD '" + PASSWORD + "'");
        }
        return Logins.from(null, null, role, PASSWORD, databases[0].environment());
    }

    public static Connection connect(Logins logins) {
        return Connections.open(logins.control(), "test");
    }
}
