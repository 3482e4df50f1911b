package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.NameIndex;
import io.jdwload.core.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Finds a table's columns by the names that headers and flags give them.
final class ColumnNames {
    static final int NO_COLUMN = Layout.SKIPPED;

    private final List<Column> columns;
    private final NameIndex index;

    ColumnNames(List<Column> columns) {
        this.columns = columns;
        index = new NameIndex(columns.stream().map(Column::name).toList());
    }

    /// The column with this name, whatever its case and spacing unless only those tell two columns apart.
    int indexOf(String name) {
        return index.indexOf(name);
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
}
