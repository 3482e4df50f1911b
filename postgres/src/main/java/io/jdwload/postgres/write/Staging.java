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
        return Sql.update(
                connection,
                "WITH refused AS (DELETE FROM %s s WHERE %s RETURNING %s, %s) INSERT INTO %s TABLE refused"
                        .formatted(table, condition, ORIGIN_OF_S, reason, verdicts.table()));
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
        return remove(isRepeat(keys, "true", keep));
    }

    /// A condition for all but one of each group of rows that meet `among` and agree in `keys`. It goes by tuple
    /// ID, so that the table is read only once.
    String isRepeat(String keys, String among, Keep keep) {
        return """
                ctid = ANY (ARRAY(SELECT ctid FROM (
                    SELECT ctid, row_number() OVER (PARTITION BY %s ORDER BY %s %s) AS rank FROM %s WHERE %s) AS ranked
                WHERE rank > 1))""".formatted(keys, POSITION, keep == Keep.FIRST ? "ASC" : "DESC", table, among);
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
