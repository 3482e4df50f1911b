package io.jdwload.coordinator.book;

import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Spans;
import io.jdwload.postgres.ledger.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/// What the servers hold of a load.
///
/// @param uncertain whether they may hold more, from a commit that was not recorded with its rows
public record Holdings(List<Batch> batches, boolean uncertain) {
    public static final Holdings NONE = new Holdings(List.of(), false);

    public Holdings {
        batches = List.copyOf(batches);
    }

    public boolean isEmpty() {
        return batches.isEmpty() && !uncertain;
    }

    public RowCounts counts() {
        return counts(_ -> true);
    }

    public RowCounts counts(IntPredicate parts) {
        return batches.stream()
                .filter(batch -> parts.test(batch.part()))
                .map(Batch::counts)
                .reduce(RowCounts.NONE, RowCounts::plus);
    }

    /// The committed input of each part that has a batch.
    public Map<Integer, Spans> spansByPart() {
        Map<Integer, Spans> spans = new HashMap<>();
        for (Batch batch : batches) {
            batch.spans().forEach(spans.computeIfAbsent(batch.part(), _ -> new Spans())::add);
        }
        return spans;
    }

    public Journal.Commits commits() {
        Map<Integer, Spans> spans = spansByPart();
        return (part, position) -> spans.containsKey(part) && spans.get(part).contains(position);
    }
}
