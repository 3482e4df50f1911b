package io.jdwload.postgres.catalog;

import io.jdwload.core.Failure;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.stream.IntStream;

/// Says that a table does not exist, and which one the user may have meant.
final class MissingTable {
    private static final int MOST_TYPOS = 2;
    private static final String TABLES = """
            SELECT c.oid::regclass::text, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'f') AND relpersistence <> 't'
              AND nspname NOT IN ('pg_catalog', 'information_schema')
            ORDER BY relispartition, 1""";

    private record Candidate(String sql, int typos) {}

    private MissingTable() {}

    static Failure failure(Connection control, TableReference reference) throws SQLException {
        String wanted = reference.table().exact();
        Sql.RowMapper<Candidate> scored = row -> new Candidate(row.getString(1), typos(wanted, row.getString(2)));
        String cure = Sql.list(control, scored, TABLES).stream()
                .filter(candidate -> candidate.typos() <= Math.min(MOST_TYPOS, wanted.length() / 2))
                .min(Comparator.comparingInt(Candidate::typos))
                .map(candidate -> "Did you mean " + candidate.sql() + "?")
                .orElse("Create it first, or check -T and the database.");
        return Failure.wrongCall(
                "There is no table " + reference + " in database " + control.getCatalog() + ". " + cure);
    }

    /// The Levenshtein distance, ignoring case.
    private static int typos(String left, String right) {
        int[] previous = IntStream.rangeClosed(0, right.length()).toArray();
        for (int row = 0; row < left.length(); row++) {
            int[] current = new int[previous.length];
            current[0] = row + 1;
            for (int column = 0; column < right.length(); column++) {
                int replacing = previous[column] + (left.regionMatches(true, row, right, column, 1) ? 0 : 1);
                current[column + 1] = Math.min(replacing, 1 + Math.min(current[column], previous[column + 1]));
            }
            previous = current;
        }
        return previous[right.length()];
    }
}
