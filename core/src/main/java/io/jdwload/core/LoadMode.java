package io.jdwload.core;

import java.util.List;

/// What becomes of the rows already in the target table.
public sealed interface LoadMode {
    /// Adds the rows. `fastappend` is this too, committed in batches.
    record Append() implements LoadMode {}

    /// Replaces the contents.
    record Reload() implements LoadMode {}

    /// Adds rows whose key is new, and sets `updateColumns` of the others. With no columns to update, those are
    /// skipped.
    /// Both lists hold indexes into the loaded columns, whose names can differ between distributions.
    record Upsert(List<Integer> keyColumns, List<Integer> updateColumns, boolean skipExisting) implements LoadMode {
        public Upsert {
            keyColumns = List.copyOf(keyColumns);
            updateColumns = List.copyOf(updateColumns);
            if (keyColumns.isEmpty()) {
                throw new IllegalArgumentException("An upsert needs at least one key column");
            }
        }
    }
}
