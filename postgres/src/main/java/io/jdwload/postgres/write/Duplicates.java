package io.jdwload.postgres.write;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// Finds the staged rows that unique indexes would refuse.
record Duplicates(Staging staging, List<UniqueIndex> indexes) {
    /// A scratch table of the rows that share their key in `index` with another: each one's `place` in the input,
    /// and as `claim` the place of the first with that key.
    private record Contest(UniqueIndex index, String table) {}

    /// Refuses the rows whose key `table` already has.
    void refuseThoseIn(TableName table) throws SQLException {
        for (UniqueIndex index : indexes) {
            staging.refuse(
                    "%s IN (SELECT s.%1$s FROM %s)"
                            .formatted(Staging.POSITION, index.conflicts(staging.table(), table, List.of())),
                    index.reason());
        }
    }

    /// Refuses the rows whose key an earlier row has, if that row goes in.
    void refuseRepeats(Scratch scratch) throws SQLException {
        if (indexes.size() == 1) {
            UniqueIndex index = indexes.getFirst();
            staging.refuse(staging.isRepeat(index.keyList(), index.coverage(), Staging.Keep.FIRST), index.reason());
            return;
        }
        List<Contest> contests = findContests(scratch);
        if (contests.isEmpty()) {
            return;
        }
        String winners = findWinners(contests, scratch);
        for (int number = 0; number < contests.size(); number++) {
            Contest contest = contests.get(number);
            staging.refuse(
                    "%s IN (SELECT place FROM %s JOIN %s ON claim%d = claim WHERE place > winner)"
                            .formatted(Staging.POSITION, contest.table(), winners, number),
                    contest.index().reason());
        }
    }

    private List<Contest> findContests(Scratch scratch) throws SQLException {
        List<Contest> contests = new ArrayList<>();
        for (UniqueIndex index : indexes) {
            String claims =
                    "AS SELECT unnest(array_agg(%1$s)) AS place, min(%1$s) AS claim FROM %2$s HAVING count(*) > 1"
                            .formatted(Staging.POSITION, index.groups(staging.table()));
            // Hashing would keep an array open for every key at once.
            String table = Planner.without(staging.connection(), "hashagg", () -> scratch.create(claims));
            if (SqlText.isTrue(staging.connection(), "EXISTS (TABLE " + table + ")")) {
                contests.add(new Contest(index, table));
            }
        }
        return contests;
    }

    /// A row that loses on one index frees its keys in the others, so the order decides. The server plays that out
    /// on the claims alone, in a table with a unique column for each index.
    private String findWinners(List<Contest> contests, Scratch scratch) throws SQLException {
        var definition = new StringJoiner(", ", "(winner bigint, ", ")");
        var claims = new StringJoiner(", ");
        var sources = new StringBuilder(contests.getFirst().table());
        for (int number = 0; number < contests.size(); number++) {
            String table = contests.get(number).table();
            definition.add("claim" + number + " bigint UNIQUE");
            claims.add(table + ".claim");
            if (number > 0) {
                sources.append(" FULL JOIN ").append(table).append(" USING (place)");
            }
        }
        String winners = scratch.create(definition.toString());
        Sql.execute(
                staging.connection(),
                "INSERT INTO %s SELECT place, %s FROM %s ORDER BY place ON CONFLICT DO NOTHING"
                        .formatted(winners, claims, sources));
        return winners;
    }
}
