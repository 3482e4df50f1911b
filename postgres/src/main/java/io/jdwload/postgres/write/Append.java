package io.jdwload.postgres.write;

import io.jdwload.core.RowCounts;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.write.TableTraits.Event;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/// Adds the staged rows. Of those that conflict, the first in input order goes in.
record Append(WritePlan plan, TableTraits traits, Scratch scratch) implements Publisher {
    @Override
    public Optional<RowCounts> inSets(Staging staging) throws SQLException {
        Connection connection = staging.connection();
        if (!traits.isPredictable(Event.INSERT)) {
            long offered = staging.count();
            String insert = staging.insertInto(plan) + " ORDER BY " + Staging.POSITION;
            // A rule can turn one row into several.
            long loaded = Math.min(offered, Sql.update(connection, insert));
            return Optional.of(new RowCounts(loaded, 0, 0, offered - loaded));
        }
        List<String> loaded = plan.columnNames();
        List<RowRule> rules = RowRules.read(plan, staging).stream()
                .filter(rule -> rule.isDecidedBy(loaded))
                .toList();
        List<UniqueIndex> indexes = traits.uniqueIndexes().stream()
                .filter(index -> index.isDecidedBy(loaded))
                .toList();
        var duplicates = new Duplicates(staging, indexes);
        RowRule.enforce(rules, staging);
        if (traits.has(Trait.MAY_SELECT)) {
            duplicates.refuseThoseIn(plan.table());
        }
        duplicates.refuseRepeats(scratch);
        return Optional.of(new RowCounts(Sql.update(connection, staging.insertInto(plan)), 0, 0, 0));
    }

    @Override
    public RowCounts rowByRow(Staging staging) throws SQLException {
        var loop = new RowByRow(staging, plan);
        return new RowCounts(loop.load("SELECT * FROM " + staging.table(), loop.insertion(), "true", traits), 0, 0, 0);
    }
}
