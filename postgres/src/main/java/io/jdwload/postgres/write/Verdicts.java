package io.jdwload.postgres.write;

import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Origin;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;

/// The table of staged rows that did not go in: each with its origin, and either a [Reason] or, for a row that was
/// filtered, NULL.
record Verdicts(Connection connection, String table) {
    private static final int ROWS_PER_FETCH = 2_000;

    static Verdicts create(Connection connection, Scratch scratch) throws SQLException {
        return new Verdicts(connection, scratch.create("(" + Staging.ORIGIN_DEFINITION + ", reason text[])"));
    }

    /// A PL/pgSQL statement that passes a verdict on the row in variable `s`.
    String onRow(String reason) {
        return "INSERT INTO %s VALUES (%s, %s);".formatted(table, Staging.ORIGIN_OF_S, reason);
    }

    /// A query for the positions of the rows refused with `code`.
    String positions(RejectCode code) {
        return "SELECT %s FROM %s WHERE reason[1] = '%s'".formatted(Staging.POSITION, table, code);
    }

    long count(RejectCode code) throws SQLException {
        return Sql.one(connection, row -> row.getLong(1), "SELECT count(*) FROM (" + positions(code) + ") AS refused");
    }

    /// Hands over the refusals in input order, and counts them and the filtered rows.
    RowCounts report(Consumer<Rejection> refused) throws SQLException {
        long refusals = 0;
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet row = statement.executeQuery(
                    "SELECT %s, reason[1], reason[2], reason[3] FROM %s s WHERE reason IS NOT NULL ORDER BY 1"
                            .formatted(Staging.ORIGIN_OF_S, table))) {
                while (row.next()) {
                    var origin = new Origin(row.getLong(1), row.getLong(2), row.getInt(3));
                    refused.accept(new Rejection(
                            origin, row.getString(5), RejectCode.valueOf(row.getString(4)), row.getString(6)));
                    refusals++;
                }
            }
        }
        String filtered = "SELECT count(*) FROM " + table + " WHERE reason IS NULL";
        return new RowCounts(0, refusals, 0, Sql.one(connection, row -> row.getLong(1), filtered));
    }
}
