package io.jdwload.postgres.write;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A constraint that judges a row without regard to the order of the rows.
///
/// @param violation the condition under which staged row `s` breaks it, or null when only the server can tell
/// @param valid whether the rows in the table are known to meet it
record RowRule(
        Scope scope,
        Reason reason,
        List<String> columnsRead,
        @Nullable String violation,
        boolean valid) {
    /// What a rule looks at beside the row.
    enum Scope {
        ROW,
        OTHER_TABLE,
        /// The same table, where any staged row that goes in may be the one referred to.
        SAME_TABLE
    }

    /// Each round finds the children of the last round's orphans. Deeper trees are left to the server.
    private static final int MOST_ORPHAN_ROUNDS = 32;

    /// Refuses the staged rows that break any of `rules`, all of which must have a [#violation].
    static void enforce(List<RowRule> rules, Staging staging) throws SQLException {
        List<RowRule> simple = within(rules, Scope.ROW);
        if (!simple.isEmpty()) {
            String firstBroken = simple.stream()
                    .map(rule -> "WHEN %s THEN %s".formatted(rule.violation, rule.reason.sql()))
                    .collect(Collectors.joining(" ", "CASE ", " END"));
            staging.refuse(firstBroken + " IS NOT NULL", firstBroken);
        }
        enforceEach(within(rules, Scope.OTHER_TABLE), staging);
        List<RowRule> selfReferences = within(rules, Scope.SAME_TABLE);
        for (int round = 0; round < MOST_ORPHAN_ROUNDS && !selfReferences.isEmpty(); round++) {
            // Staging has no index, so a nested loop on a low estimate would scan it again and again.
            if (Planner.without(staging.connection(), "nestloop", () -> enforceEach(selfReferences, staging)) == 0) {
                break;
            }
        }
    }

    boolean isDecidedBy(Collection<String> columns) {
        return violation != null && columns.containsAll(columnsRead);
    }

    private static long enforceEach(List<RowRule> rules, Staging staging) throws SQLException {
        long refused = 0;
        for (RowRule rule : rules) {
            refused += staging.refuse(requireNonNull(rule.violation), rule.reason);
        }
        return refused;
    }

    private static List<RowRule> within(List<RowRule> rules, Scope scope) {
        return rules.stream().filter(rule -> rule.scope == scope).toList();
    }
}
