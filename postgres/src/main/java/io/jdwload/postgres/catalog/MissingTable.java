package io.jdwload.postgres.catalog;

import io.jdwload.core.Failure;
import io.jdwload.core.Typos;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// Says that a table does not exist, and which one the user may have meant.
final class MissingTable {
    private static final String TABLES = """
            SELECT c.oid::regclass::text, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'f') AND relpersistence <> 't'
              AND nspname NOT IN ('pg_catalog', 'information_schema')
            ORDER BY relispartition, 1""";

    private record Candidate(String sql, String name) {}

    private MissingTable() {}

    static Failure failure(Connection control, TableReference reference) throws SQLException {
        List<Candidate> tables = Sql.list(control, row -> new Candidate(row.getString(1), row.getString(2)), TABLES);
        String cure = Typos.nearest(reference.table().exact(), tables, Candidate::name).stream()
                .findFirst()
                .map(candidate -> "Did you mean " + candidate.sql() + "?")
                .orElse("Create it first, or check -T and the database.");
        return Failure.wrongCall(
                "There is no table " + reference + " in database " + control.getCatalog() + ". " + cure);
    }
}
