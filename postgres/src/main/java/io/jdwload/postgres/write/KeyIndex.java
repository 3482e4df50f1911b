package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// An index that lasts only while an upsert looks its rows up one by one, in a table that has none on the key.
///
/// @param name as SQL, or empty when there is no such index
record KeyIndex(String name) {
    /// Dropping the index keeps readers out until the commit, so a few scans of the table are the better choice.
    private static final double MOST_PAGE_READS = 100_000;

    private static final double ROWS_PER_PAGE = 100;

    private static final String IS_MISSING = SqlText.WITH_TREE + """
            SELECT has_schema_privilege(relnamespace, 'CREATE') AND NOT EXISTS (
                SELECT FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
                WHERE indrelid IN (SELECT oid FROM tree) AND indisvalid AND indpred IS NULL AND attname = ANY (?))
            FROM target
            """;

    static KeyIndex createIfNeeded(Connection connection, UpsertTerms terms, TableTraits traits, long lookups)
            throws SQLException {
        TableName table = terms.plan().table();
        List<String> keys = terms.keys();
        boolean needed = traits.isLocal()
                && traits.has(Trait.OWNED)
                && lookups * (traits.pages() + lookups / ROWS_PER_PAGE) > MOST_PAGE_READS
                && Sql.one(
                        connection, row -> row.getBoolean(1), IS_MISSING, table.quoted(), keys.toArray(String[]::new));
        String name = Scratch.uniqueName();
        String creation = "CREATE INDEX %s ON %s (%s)".formatted(name, table.quoted(), SqlText.names(keys));
        // A key can be too long for an index.
        boolean created = needed && Savepoints.attempt(connection, SqlFailures::refusesRow, creation);
        return new KeyIndex(created ? new TableName(table.schema(), name).quoted() : "");
    }

    void drop(Connection connection) throws SQLException {
        if (!name.isEmpty()) {
            Sql.execute(connection, "DROP INDEX " + name);
        }
    }
}
