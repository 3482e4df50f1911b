package io.jdwload.postgres.write;

import java.sql.SQLException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Tells whether an upsert can apply just the winning records, all at once, and end as if it had applied every
/// record in turn.
final class UpsertOrder {
    private final UpsertTerms terms;
    private final Staging staging;
    private final List<RowRule> rules;
    private final List<UniqueIndex> sharedIndexes;

    /// The columns that hold a record's own values afterwards, whether its key was new or not.
    private final Set<String> written = new HashSet<>();

    /// The columns that an update can change, and those that can differ from one record to the next.
    private final Set<String> changing = new HashSet<>();

    private final Set<String> varying = new HashSet<>();

    /// When existing keys are skipped, their records must be gone from staging.
    UpsertOrder(UpsertTerms terms, TableTraits traits, Staging staging) throws SQLException {
        this.terms = terms;
        this.staging = staging;
        WritePlan plan = terms.plan();
        List<String> keys = terms.keys();
        List<String> updated = terms.updated();
        rules = RowRules.read(plan, staging);
        // Records with different keys never meet in an index that holds the whole key.
        sharedIndexes = traits.uniqueIndexes().stream()
                .filter(index -> !index.plainColumns().containsAll(keys))
                .toList();
        written.addAll(keys);
        written.addAll(terms.skipExisting() ? plan.columnNames() : updated);
        if (!updated.isEmpty()) {
            changing.addAll(updated);
            changing.addAll(traits.derivedColumns());
        }
        varying.addAll(plan.columnNames());
        varying.addAll(traits.derivedColumns());
    }

    /// The rules that a record's own values decide.
    List<RowRule> decidedRules() {
        return rules.stream().filter(this::isDecided).toList();
    }

    /// Whether one record may take or free a unique value that a record with another key wants.
    boolean matters() throws SQLException {
        for (UniqueIndex index : sharedIndexes) {
            if (index.isDecidedBy(written)
                    ? isContested(index)
                    : !Collections.disjoint(index.columnsRead(), changing)) {
                return true;
            }
        }
        return false;
    }

    /// Whether the records that are left are sure to be accepted, so that the server need not see the superseded
    /// ones.
    boolean knowsEveryRefusal() {
        Stream<List<String>> undecided = Stream.concat(
                rules.stream().filter(rule -> !isDecided(rule)).map(RowRule::columnsRead),
                sharedIndexes.stream()
                        .filter(index -> !index.isDecidedBy(written))
                        .map(UniqueIndex::columnsRead));
        return undecided.allMatch(columns -> Collections.disjoint(columns, varying));
    }

    /// A row that breaks a NOT VALID constraint may stay as it is.
    private boolean isDecided(RowRule rule) {
        return rule.valid() && rule.isDecidedBy(written);
    }

    private boolean isContested(UniqueIndex index) throws SQLException {
        return SqlText.isTrue(
                staging.connection(),
                "EXISTS (SELECT FROM %s WHERE (%s) IS NOT TRUE) OR EXISTS (SELECT FROM %s HAVING count(DISTINCT ROW(%s)) > 1)"
                        .formatted(
                                index.conflicts(staging.table(), terms.plan().table(), terms.keys()),
                                terms.sameKey(),
                                index.groups(staging.table()),
                                SqlText.names(terms.keys())));
    }
}
