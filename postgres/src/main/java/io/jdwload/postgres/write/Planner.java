package io.jdwload.postgres.write;

import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/// Steers the server's planner where its estimates are known to mislead it.
final class Planner {
    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException;
    }

    private Planner() {}

    /// @param method the end of an `enable_` setting's name
    static <T> T without(Connection connection, String method, Work<T> work) throws SQLException {
        Sql.execute(connection, "SET LOCAL enable_" + method + " = off");
        T result = work.run();
        Sql.execute(connection, "SET LOCAL enable_" + method + " TO DEFAULT");
        return result;
    }
}
