package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Finds a table's columns by the names that headers and flags give them.
final class ColumnNames {
    static final int NO_COLUMN = Layout.SKIPPED;

    private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_-]+");

    private final List<Column> columns;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byLooseName = new HashMap<>();

    ColumnNames(List<Column> columns) {
        this.columns = columns;
        for (int index = 0; index < columns.size(); index++) {
            byName.put(columns.get(index).name(), index);
            byLooseName.merge(loose(columns.get(index).name()), index, (_, _) -> NO_COLUMN);
        }
    }

    /// The column with this name, whatever its case and spacing unless only those tell two columns apart.
    int indexOf(String name) {
        return byName.getOrDefault(name, byLooseName.getOrDefault(loose(name), NO_COLUMN));
    }

    /// As [#indexOf], for a name that `flag` gave.
    int require(String name, String flag) {
        int column = indexOf(name.strip());
        if (column == NO_COLUMN) {
            throw Failure.wrongCall("%s names \"%s\", and the columns that can be loaded are: %s."
                    .formatted(flag, name, columns.stream().map(Column::name).collect(Collectors.joining(", "))));
        }
        return column;
    }

    /// The settings that `flag` gave, under their columns' exact names.
    <T> Map<String, T> exactly(Map<String, T> settings, String flag) {
        Map<String, T> exact = new HashMap<>();
        settings.forEach((name, setting) -> {
            if (exact.put(columns.get(require(name, flag)).name(), setting) != null) {
                throw Failure.wrongCall(flag + " names \"" + name + "\" twice. Leave out one.");
            }
        });
        return exact;
    }

    private static String loose(String name) {
        return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
