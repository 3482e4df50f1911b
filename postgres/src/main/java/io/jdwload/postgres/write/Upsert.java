package io.jdwload.postgres.write;

import io.jdwload.core.RowCounts;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.write.TableTraits.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/// Merges the staged rows on their key. The last record that the server accepts for a key wins: it sets the update
/// columns of the rows that the table had, and all the columns of a row that this load adds.
record Upsert(UpsertTerms terms, TableTraits traits, Connection connection) implements Publisher {
    private static final String REPLACES = "\"jdwload replaces\"";
    private static final String LATEST = "\"jdwload latest\"";

    @Override
    public Optional<RowCounts> inSets(Staging staging) throws SQLException {
        if (!traits.isPredictable(Event.INSERT, Event.UPDATE)) {
            return Optional.empty();
        }
        long skipped = terms.skipExisting() ? staging.remove(terms.keyExists()) : 0;
        var order = new UpsertOrder(terms, traits, staging);
        RowRule.enforce(order.decidedRules(), staging);
        if (order.matters()) {
            return Optional.empty();
        }
        long superseded = supersede(staging);
        if (superseded > 0 && !order.knowsEveryRefusal()) {
            return Optional.empty();
        }
        long loaded = terms.skipExisting() ? Sql.update(connection, staging.insertInto(terms.plan())) : merge(staging);
        return Optional.of(new RowCounts(loaded, 0, superseded, skipped));
    }

    @Override
    public RowCounts rowByRow(Staging staging) throws SQLException {
        var loop = new RowByRow(staging, terms.plan());
        UpsertTerms replacing = terms.replacing();
        String replaces =
                replacing.equals(terms) ? "false" : "row_number() OVER same_key > 1 AND NOT " + terms.keyExists();
        String rows = """
                SELECT s.*, %s AS %s, lead(1) OVER same_key IS NULL AS %s
                FROM %s s WINDOW same_key AS (PARTITION BY %s ORDER BY s.%s)""".formatted(
                replaces, REPLACES, LATEST, staging.table(), SqlText.each(terms.keys(), "s.%s"), Staging.POSITION);
        String step = "IF s.%s THEN %s ELSE %s END IF;".formatted(REPLACES, replacing.step(loop), terms.step(loop));
        KeyIndex index = KeyIndex.createIfNeeded(connection, terms, traits, staging.count());
        // Each statement is planned once, perhaps while the table is still tiny.
        long accepted = Planner.without(connection, "seqscan", () -> loop.load(rows, step, LATEST, traits));
        index.drop(connection);
        long superseded = supersede(staging);
        return new RowCounts(accepted - superseded, 0, superseded, 0);
    }

    private long supersede(Staging staging) throws SQLException {
        return staging.removeRepeats(SqlText.names(terms.keys()), Staging.Keep.LAST);
    }

    /// Returns how many records it was given. MERGE's own count leaves out the unchanged and repeats those that
    /// match several rows.
    private long merge(Staging staging) throws SQLException {
        long records = staging.count();
        String merge = terms.merge(staging);
        if (records > traits.pages()) {
            // Reading the table once is cheap now, and a nested loop over a part that looks empty would also scan
            // all that the statement adds to it, for every row.
            Planner.without(connection, "nestloop", () -> Sql.update(connection, merge));
        } else {
            Sql.execute(connection, merge);
        }
        return records;
    }
}
