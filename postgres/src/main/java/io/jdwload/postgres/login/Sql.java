package io.jdwload.postgres.login;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs one statement. With no parameters its text reaches the server untouched, any `?` or `{` included.
public final class Sql {
    @FunctionalInterface
    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    private interface Outcome<T> {
        T readFrom(Statement executed) throws SQLException;
    }

    private Sql() {}

    public static void execute(Connection connection, String sql, @Nullable Object... parameters) throws SQLException {
        update(connection, sql, parameters);
    }

    /// Returns how many rows the statement changed.
    public static long update(Connection connection, String sql, @Nullable Object... parameters) throws SQLException {
        return run(connection, Statement::getLargeUpdateCount, sql, parameters);
    }

    public static <T> List<T> list(
            Connection connection, RowMapper<T> mapper, String sql, @Nullable Object... parameters)
            throws SQLException {
        return run(connection, executed -> mapAll(executed, mapper), sql, parameters);
    }

    public static <T> Optional<T> first(
            Connection connection, RowMapper<T> mapper, String sql, @Nullable Object... parameters)
            throws SQLException {
        List<T> rows = list(connection, mapper, sql, parameters);
        return rows.isEmpty() ? Optional.empty() : Optional.ofNullable(rows.getFirst());
    }

    /// For a query that always gives exactly one row.
    public static <T> T one(Connection connection, RowMapper<T> mapper, String sql, @Nullable Object... parameters)
            throws SQLException {
        List<T> rows = list(connection, mapper, sql, parameters);
        if (rows.size() != 1) {
            throw new IllegalStateException("Expected one row but got " + rows.size() + " from: " + sql);
        }
        return rows.getFirst();
    }

    /// A `text[]` that holds no NULL. A NULL array is an empty list.
    public static List<String> strings(ResultSet row, String column) throws SQLException {
        Array array = row.getArray(column);
        return array == null ? List.of() : List.of((String[]) array.getArray());
    }

    private static <T> T run(Connection connection, Outcome<T> outcome, String sql, @Nullable Object[] parameters)
            throws SQLException {
        if (parameters.length == 0) {
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                statement.execute(sql);
                return outcome.readFrom(statement);
            }
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            statement.execute();
            return outcome.readFrom(statement);
        }
    }

    /// A query can follow statements that prepare for it, in the same round trip and transaction.
    private static ResultSet lastResult(Statement executed) throws SQLException {
        ResultSet last = executed.getResultSet();
        while (executed.getMoreResults(Statement.KEEP_CURRENT_RESULT) || executed.getLargeUpdateCount() != -1) {
            ResultSet next = executed.getResultSet();
            last = next == null ? last : next;
        }
        return last;
    }

    private static <T> List<T> mapAll(Statement executed, RowMapper<T> mapper) throws SQLException {
        try (ResultSet rows = lastResult(executed)) {
            List<T> mapped = new ArrayList<>();
            while (rows.next()) {
                mapped.add(mapper.map(rows));
            }
            return mapped;
        }
    }
}
