package io.jdwload.postgres.write;

import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/// The staged rows that are still in the running, in a table with the target's column names and types and none of
/// its constraints. Conditions call it `s`. A row leaves when its fate is known, so that it cannot sway another's.
record Staging(Connection connection, String table, List<StagedColumn> columns, Verdicts verdicts) {
    static final String POSITION = "\"jdwload position\"";
    static final String ORIGIN_DEFINITION = POSITION + " bigint, \"jdwload line\" bigint, \"jdwload length\" integer";
    static final String ORIGIN_OF_S = "s." + POSITION + ", s.\"jdwload line\", s.\"jdwload length\"";

    /// The end of a group of equal rows that stays.
    enum Keep {
        FIRST,
        LAST
    }

    List<String> columnNames() {
        return columns.stream().map(StagedColumn::name).toList();
    }

    /// Returns how many rows it refused.
    long refuse(String condition, Reason reason) throws SQLException {
        return refuse(condition, reason.sql());
    }

    /// @param reason an expression that gives each row's [Reason#sql]
    long refuse(String condition, String reason) throws SQLException {
        long refused = Sql.update(
                connection,
                "INSERT INTO %s SELECT %s, %s FROM %s s WHERE %s"
                        .formatted(verdicts.table(), ORIGIN_OF_S, reason, table, condition));
        if (refused > 0) {
            removeJudged();
        }
        return refused;
    }

    /// Removes the rows that have a verdict.
    void removeJudged() throws SQLException {
        remove("%1$s IN (SELECT %1$s FROM %2$s)".formatted(POSITION, verdicts.table()));
    }

    long remove(String condition) throws SQLException {
        return Sql.update(connection, "DELETE FROM %s s WHERE %s".formatted(table, condition));
    }

    /// Leaves one row of each group that agrees in `keys`, and returns how many went.
    long removeRepeats(String keys, Keep keep) throws SQLException {
        // By tuple ID, so that input without repeats is read only once.
        return remove("""
                ctid = ANY (ARRAY(SELECT ctid FROM (
                    SELECT ctid, row_number() OVER (PARTITION BY %s ORDER BY %s %s) AS rank FROM %s) AS ranked
                WHERE rank > 1))""".formatted(keys, POSITION, keep == Keep.FIRST ? "ASC" : "DESC", table));
    }

    /// An INSERT of all the rows.
    String insertInto(WritePlan plan) {
        return "INSERT INTO %s OVERRIDING SYSTEM VALUE SELECT %s FROM %s"
                .formatted(plan.destination(), SqlText.names(columnNames()), table);
    }

    long count() throws SQLException {
        return Sql.one(connection, row -> row.getLong(1), "SELECT count(*) FROM " + table);
    }
}
