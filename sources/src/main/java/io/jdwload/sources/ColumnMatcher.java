package io.jdwload.sources;

import static io.jdwload.sources.ColumnNames.NO_COLUMN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.NewNames;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Compares fields with a table's columns, as names and as values.
final class ColumnMatcher {
    private final List<Column> columns;
    private final ColumnNames names;
    private final FieldRules rules;
    private final List<ValueEncoder> encoders;
    private final RowBuffer scratch = new RowBuffer(0);

    /// Fails unless all that `given` says of single columns suits them.
    ColumnMatcher(List<Column> columns, FieldRules given, ValueRules valueRules) {
        this.columns = columns;
        names = new ColumnNames(columns);
        rules = new FieldRules(
                given.nullMarkers(),
                given.trims(),
                given.spelling(),
                names.exactly(given.dateOrders(), "-dt"),
                names.exactly(given.constants(), "--set"));
        encoders = columns.stream()
                .map(column -> rules.encoderOf(column, valueRules))
                .toList();
        rules.dateOrders().keySet().forEach(this::checkTakesDateOrder);
        rules.constants().forEach(this::checkConstant);
    }

    List<Column> columns() {
        return columns;
    }

    ColumnNames names() {
        return names;
    }

    /// With the columns' exact names.
    FieldRules rules() {
        return rules;
    }

    boolean isConstant(int column) {
        return column != NO_COLUMN
                && rules.constants().containsKey(columns.get(column).name());
    }

    boolean isText(int column) {
        return column != NO_COLUMN && columns.get(column).type().isText();
    }

    /// The column that each field of a would-be header names, or gave its name to when the table was made from it. An
    /// empty field after a trailing delimiter is left out.
    List<Integer> named(Sample.Line line) {
        List<Sample.Field> fields = line.fields();
        int count = fields.size() > 1 && fields.getLast().isBareEmpty() ? fields.size() - 1 : fields.size();
        List<String> texts = fields.stream().map(Sample.Field::text).toList();
        for (int length = fields.size(); length >= count; length--) {
            if (NewNames.cameFrom(columns, texts.subList(0, length))) {
                return IntStream.range(0, length).boxed().toList();
            }
        }
        return texts.stream().limit(count).map(names::indexOf).toList();
    }

    /// Whether each field is a value of the column that `mapping` gives it.
    boolean parses(Sample.Line line, List<Integer> mapping) {
        if (line.fields().size() != mapping.size() && !line.hasTrailingDelimiter(mapping.size())) {
            return false;
        }
        for (int field = 0; field < mapping.size(); field++) {
            String text = line.fields().get(field).text().strip();
            if (mapping.get(field) != NO_COLUMN
                    && !text.isEmpty()
                    && !rules.nullMarkers().contains(text)
                    && refusal(text, mapping.get(field)).isPresent()) {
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

    private void checkTakesDateOrder(String name) {
        if (columns.get(names.indexOf(name)).type().kind() == ColumnType.Kind.OTHER) {
            throw Failure.wrongCall(
                    "-dt names \"" + name + "\", whose type the server reads in its own way. Leave that line out.");
        }
    }

    private void checkConstant(String name, String value) {
        int column = names.indexOf(name);
        if (!value.isEmpty() || isText(column)) {
            refusal(value, column).ifPresent(invalid -> {
                throw Failure.wrongCall("--set " + name + ": " + invalid.getMessage() + ".");
            });
        } else if (columns.get(column).required()) {
            throw Failure.wrongCall("--set " + name + ": a value is required.");
        }
    }

    private Optional<InvalidValue> refusal(String text, int column) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            encoders.get(column).encode(bytes, 0, bytes.length, scratch);
            scratch.abandonRow();
            return Optional.empty();
        } catch (InvalidValue invalid) {
            return Optional.of(invalid);
        }
    }
}
