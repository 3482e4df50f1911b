package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// An upsert in the terms of one table, and the SQL that relates table row `t` to staged row `s`.
///
/// @param updated the columns to set in a row that has the key already
/// @param sameKey the condition under which `t` has the key of `s`
record UpsertTerms(WritePlan plan, List<String> keys, List<String> updated, boolean skipExisting, String sameKey) {
    /// Fails if the server could never carry it out.
    static UpsertTerms of(WritePlan plan, LoadMode.Upsert mode, List<StagedColumn> columns) {
        List<String> updated = new ArrayList<>();
        for (int index : mode.skipExisting() ? List.<Integer>of() : mode.updateColumns()) {
            StagedColumn column = columns.get(index);
            if (!column.alwaysIdentity()) {
                updated.add(column.name());
            } else if (!mode.keyColumns().contains(index)) {
                throw Failure.failed(("Cannot update column %s of %s: it is GENERATED ALWAYS AS IDENTITY."
                                + " Make it part of -K, or name the other columns in --update-columns.")
                        .formatted(column.quoted(), plan.table()));
            }
        }
        String sameKey = mode.keyColumns().stream()
                .map(index -> columns.get(index).equal("t", "s"))
                .collect(Collectors.joining(" AND "));
        return new UpsertTerms(plan, plan.columnNames(mode.keyColumns()), updated, mode.skipExisting(), sameKey);
    }

    /// The terms for a key that an earlier record of this load added, of which nothing is to remain.
    UpsertTerms replacing() {
        List<String> others = plan.columnNames().stream()
                .filter(name -> updated.contains(name) || !keys.contains(name))
                .toList();
        return updated.containsAll(others) && !skipExisting
                ? this
                : new UpsertTerms(plan, keys, others, false, sameKey);
    }

    String keyExists() {
        return "EXISTS (SELECT FROM %s t WHERE %s)".formatted(plan.table().quoted(), sameKey);
    }

    String merge(Staging staging) {
        return "MERGE INTO %s t USING %s s ON %s %s WHEN NOT MATCHED THEN INSERT (%s) OVERRIDING SYSTEM VALUE VALUES (%s)"
                .formatted(
                        plan.table().quoted(),
                        staging.table(),
                        sameKey,
                        updated.isEmpty() ? "" : "WHEN MATCHED AND " + differs() + " THEN UPDATE " + assignments(),
                        SqlText.names(plan.columnNames()),
                        SqlText.each(plan.columnNames(), "s.%s"));
    }

    /// PL/pgSQL that upserts `s`. An update that finds nothing was either dropped by a trigger, or overtaken by
    /// another writer's delete.
    String step(RowByRow loop) {
        if (updated.isEmpty()) {
            return "IF %s THEN %s ELSE %s END IF;"
                    .formatted(keyExists(), skipExisting ? loop.filtering() : "", loop.insertion());
        }
        return """
                changed := (SELECT bool_or(%3$s) FROM %1$s t WHERE %2$s);
                IF changed THEN
                    UPDATE %1$s t %4$s WHERE %2$s AND %3$s;
                    IF NOT FOUND THEN
                        IF %5$s THEN %6$s ELSE changed := NULL; END IF;
                    END IF;
                END IF;
                IF changed IS NULL THEN %7$s END IF;""".formatted(
                        plan.table().quoted(),
                        sameKey,
                        differs(),
                        assignments(),
                        keyExists(),
                        loop.filtering(),
                        loop.insertion());
    }

    /// Compares the stored bytes, which every type has, and in which 1.0 is not 1.00.
    private String differs() {
        return "record_image_ne(ROW(%s), ROW(%s))"
                .formatted(SqlText.each(updated, "t.%s"), SqlText.each(updated, "s.%s"));
    }

    private String assignments() {
        return "SET " + SqlText.each(updated, "%1$s = s.%1$s");
    }
}
