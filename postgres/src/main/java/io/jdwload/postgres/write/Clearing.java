package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import io.jdwload.postgres.write.TableTraits.Event;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// The emptying of a table for a reload, which never changes a table that refers to it.
///
/// @param truncated whether the table has new, empty storage, as opposed to having had its rows deleted
/// @param checks the statements that hold the referring tables against the new rows
record Clearing(TableName table, boolean truncated, List<String> checks) {
    private static final String FOREIGN_KEY_VIOLATION = "23503";
    private static final String REFERENCE_CURE = "Use -M upsert, or empty the referring table first.";

    /// Does nothing unless the mode is reload.
    static Clearing begin(Connection connection, WritePlan plan, TableTraits traits) throws SQLException {
        TableName table = plan.table();
        if (!(plan.mode() instanceof LoadMode.Reload)) {
            return new Clearing(table, false, List.of());
        }
        List<IncomingKey> keys = keysTo(connection, table, traits);
        checkPossible(connection, table, traits, keys);
        return canTruncate(traits, keys) ? truncate(connection, table, keys) : delete(connection, table, traits, keys);
    }

    /// Fails if the table cannot be emptied, as far as that shows without trying.
    static void checkPossible(Connection connection, TableName table, TableTraits traits) throws SQLException {
        checkPossible(connection, table, traits, keysTo(connection, table, traits));
    }

    private static void checkPossible(
            Connection connection, TableName table, TableTraits traits, List<IncomingKey> keys) throws SQLException {
        if (traits.has(Trait.VIEW)) {
            throw refusal(table, "it is a view. Reload the table behind it.");
        }
        if (traits.has(Trait.INHERITED)) {
            throw refusal(table, "other tables inherit from it. Empty those that you mean to, and use -M append.");
        }
        if (!canTruncate(traits, keys)) {
            checkDeletable(connection, table, traits, keys);
        }
    }

    private static List<IncomingKey> keysTo(Connection connection, TableName table, TableTraits traits)
            throws SQLException {
        return traits.has(Trait.REFERENCED) ? IncomingKey.of(connection, table) : List.of();
    }

    private static boolean canTruncate(TableTraits traits, List<IncomingKey> keys) {
        // A subscriber that has the same keys could not replay the TRUNCATE.
        boolean keysDroppable = traits.has(Trait.OWNED)
                && !traits.has(Trait.OBSERVED)
                && keys.stream().allMatch(IncomingKey::droppable);
        return traits.has(Trait.MAY_TRUNCATE) && (keys.isEmpty() || keysDroppable);
    }

    /// To follow the new rows and their indexes.
    void finish(Connection connection) throws SQLException {
        for (String check : checks) {
            executeUnlessReferenced(connection, table, check, "another table refers to a row that the input lacks");
        }
    }

    private static Clearing truncate(Connection connection, TableName table, List<IncomingKey> keys)
            throws SQLException {
        for (IncomingKey key : keys) {
            key.drop(connection);
        }
        Sql.execute(connection, "TRUNCATE " + table.quoted());
        return new Clearing(
                table, true, keys.stream().map(IncomingKey::definition).toList());
    }

    private static void checkDeletable(
            Connection connection, TableName table, TableTraits traits, List<IncomingKey> keys) throws SQLException {
        // A DELETE passes over the rows that a policy hides, and on another server it could cascade unseen.
        if (!traits.has(Trait.MAY_DELETE) || traits.has(Trait.ROW_SECURITY) || !traits.isLocal()) {
            throw refusal(
                    table,
                    traits.has(Trait.MAY_TRUNCATE)
                            ? "other tables refer to it, and the role cannot delete all of its rows. Use -M upsert."
                            : "the role may not empty it. Have its owner grant TRUNCATE on it.");
        }
        for (IncomingKey key : keys) {
            if (key.cascades() && key.mayBeInUse(connection)) {
                throw refusal(
                        table,
                        "deleting its rows could change %s through foreign key %s. %s"
                                .formatted(key.table(), key.name(), REFERENCE_CURE));
            }
        }
    }

    private static Clearing delete(Connection connection, TableName table, TableTraits traits, List<IncomingKey> keys)
            throws SQLException {
        for (IncomingKey key : keys) {
            if (!key.deferral().isEmpty()) {
                Sql.execute(connection, key.deferral());
            }
        }
        executeUnlessReferenced(connection, table, "DELETE FROM " + table.quoted(), "another table refers to its rows");
        if (traits.reactsTo(Event.DELETE) && SqlText.isTrue(connection, "EXISTS (TABLE " + table.quoted() + ")")) {
            throw refusal(table, "a trigger or rule keeps some of its rows from being deleted. Use -M upsert.");
        }
        return new Clearing(table, false, List.of(SqlText.CHECK_CONSTRAINTS));
    }

    private static void executeUnlessReferenced(Connection connection, TableName table, String sql, String cause)
            throws SQLException {
        try {
            Sql.execute(connection, sql);
        } catch (SQLException e) {
            if (FOREIGN_KEY_VIOLATION.equals(e.getSQLState())) {
                throw refusal(table, "%s. %s %s".formatted(cause, SqlFailures.causeOf(e), REFERENCE_CURE));
            }
            throw e;
        }
    }

    private static Failure refusal(TableName table, String causeAndCure) {
        return Failure.failed("Cannot reload " + table + ": " + causeAndCure);
    }
}
