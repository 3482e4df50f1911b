package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.convert.Layout;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/// Compares fields with a table's columns, as names and as values.
final class ColumnMatcher {
    static final int NO_COLUMN = Layout.SKIPPED;

    private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_-]+");

    private final List<Column> columns;
    private final List<ValueEncoder> encoders;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byLooseName = new HashMap<>();
    private final RowBuffer scratch = new RowBuffer(0);

    ColumnMatcher(List<Column> columns, ValueRules rules) {
        this.columns = columns;
        encoders = columns.stream()
                .map(column -> new ValueEncoder(column.type(), rules))
                .toList();
        for (int index = 0; index < columns.size(); index++) {
            byName.put(columns.get(index).name(), index);
            byLooseName.merge(loose(columns.get(index).name()), index, (_, _) -> NO_COLUMN);
        }
    }

    List<Column> columns() {
        return columns;
    }

    /// The column with this name, whatever its case and spacing unless only those tell two columns apart.
    int indexOf(String name) {
        return byName.getOrDefault(name, byLooseName.getOrDefault(loose(name), NO_COLUMN));
    }

    /// The column that each field of a would-be header names. An empty field after a trailing delimiter is left out.
    List<Integer> named(Sample.Line line) {
        List<Sample.Field> fields = line.fields();
        int count = fields.size() > 1 && fields.getLast().isBareEmpty() ? fields.size() - 1 : fields.size();
        return fields.stream().limit(count).map(field -> indexOf(field.text())).toList();
    }

    /// Whether each field is a value of the column that `mapping` gives it.
    boolean parses(Sample.Line line, List<Integer> mapping, List<String> nullMarkers) {
        if (line.fields().size() != mapping.size() && !hasTrailingDelimiter(line, mapping.size())) {
            return false;
        }
        for (int field = 0; field < mapping.size(); field++) {
            String text = line.fields().get(field).text();
            if (mapping.get(field) != NO_COLUMN
                    && !text.isEmpty()
                    && !nullMarkers.contains(text)
                    && !isValue(text, mapping.get(field))) {
                return false;
            }
        }
        return true;
    }

    /// Whether a line that parses has shown more than that it is text.
    boolean hasTypedField(List<Integer> mapping) {
        return mapping.stream()
                .filter(column -> column != NO_COLUMN)
                .map(column -> columns.get(column).type())
                .anyMatch(type -> !type.isText() && type.kind() != ColumnType.Kind.OTHER);
    }

    static boolean hasTrailingDelimiter(Sample.Line line, int fieldCount) {
        return line.fields().size() == fieldCount + 1 && line.fields().getLast().isBareEmpty();
    }

    private boolean isValue(String text, int column) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            encoders.get(column).encode(bytes, 0, bytes.length, scratch);
            scratch.abandonRow();
            return true;
        } catch (InvalidValue _) {
            return false;
        }
    }

    private static String loose(String name) {
        return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
