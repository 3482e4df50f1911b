package io.jdwload.postgres.write;

import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Predicate;

/// Work that may fail without taking the transaction with it.
final class Savepoints {
    @FunctionalInterface
    interface Work<T> {
        Optional<T> run() throws SQLException;
    }

    private Savepoints() {}

    /// Undoes `work` if it gives up, or fails in an `expected` way.
    static <T> Optional<T> attempt(Connection connection, Predicate<SQLException> expected, Work<T> work)
            throws SQLException {
        Sql.execute(connection, "SAVEPOINT attempt");
        Optional<T> result;
        try {
            result = work.run();
        } catch (SQLException e) {
            if (!expected.test(e)) {
                throw e;
            }
            result = Optional.empty();
        }
        Sql.execute(connection, result.isPresent() ? "RELEASE attempt" : "ROLLBACK TO attempt; RELEASE attempt");
        return result;
    }

    /// Whether the statement ran.
    static boolean attempt(Connection connection, Predicate<SQLException> expected, String sql) throws SQLException {
        return attempt(connection, expected, () -> Optional.of(Sql.update(connection, sql)))
                .isPresent();
    }

    static boolean isLockTaken(SQLException exception) {
        return "55P03".equals(exception.getSQLState());
    }
}
