package io.jdwload.sources;

import io.jdwload.core.text.Dialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The top of a file as it reads under one dialect.
///
/// @param skipped how many of the lines are titles and header
/// @param mapping the table's column for each field, or [ColumnNames#NO_COLUMN]
/// @param byName whether the last skipped line is a header that gave the mapping
/// @param objection why the file cannot be loaded so, if this turns out to be its dialect
record Reading(
        Dialect dialect,
        List<Sample.Line> lines,
        int skipped,
        List<Integer> mapping,
        boolean byName,
        @Nullable String objection) {

    Reading objecting(String reason) {
        return new Reading(dialect, lines, skipped, mapping, byName, reason);
    }

    Reading under(Dialect other) {
        return new Reading(other, lines, skipped, mapping, byName, objection);
    }

    List<Sample.Line> data() {
        return lines.stream().skip(skipped).filter(line -> !line.empty()).toList();
    }

    /// How many of the data lines have the right number of fields.
    long fitting() {
        return exact() + trailing();
    }

    /// The first records decide for the whole file, and the very first breaks a tie.
    boolean hasTrailingDelimiter() {
        return trailing() > exact()
                || (trailing() == exact() && trailing() > 0 && data().getFirst().hasTrailingDelimiter(mapping.size()));
    }

    private long exact() {
        return data().stream()
                .filter(line -> line.fields().size() == mapping.size())
                .count();
    }

    private long trailing() {
        return data().stream()
                .filter(line -> line.hasTrailingDelimiter(mapping.size()))
                .count();
    }
}
