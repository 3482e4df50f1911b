package io.jdwload.core.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.text.Ascii;
import io.jdwload.core.text.Fields;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Turns the fields of one layout's records into the fields of rows. For one thread.
final class RecordEncoder {
    private final List<Column> columns;
    private final ValueEncoder[] encoders;

    /// Negative for a column with a constant.
    private final int[] fieldOfColumn;

    private final byte[][] constants;
    private final boolean trimsText;
    private final boolean padded;
    private final boolean spellsNull;
    private final byte[][] nullMarkers;
    private final int longestMarker;

    RecordEncoder(Layout layout, FieldCutter cutter, List<Column> columns, ValueRules valueRules) {
        FieldRules rules = layout.rules();
        this.columns = columns;
        encoders = columns.stream()
                .map(column -> rules.encoderOf(column, valueRules))
                .toArray(ValueEncoder[]::new);
        fieldOfColumn = IntStream.range(0, columns.size())
                .map(layout.columnOfField()::indexOf)
                .toArray();
        constants = columns.stream()
                .map(column -> rules.constants().getOrDefault(column.name(), "").getBytes(UTF_8))
                .toArray(byte[][]::new);
        trimsText = rules.trims();
        padded = cutter.isPadded() || trimsText;
        spellsNull = cutter.spellsNull();
        nullMarkers = rules.nullMarkers().stream()
                .map(marker -> marker.getBytes(UTF_8))
                .toArray(byte[][]::new);
        longestMarker =
                Stream.of(nullMarkers).mapToInt(marker -> marker.length).max().orElse(0);
    }

    /// Appends a field for each column.
    ///
    /// @param ascii whether the record is known to be ASCII without NUL
    void encode(Fields fields, boolean ascii, RowBuffer row) throws Unfit {
        int column = 0;
        try {
            for (; column < fieldOfColumn.length; column++) {
                int field = fieldOfColumn[column];
                if (field < 0) {
                    encodeConstant(column, row);
                    continue;
                }
                int start = fields.start(field);
                int end = fields.end(field);
                if (end - start <= longestMarker && isNull(fields, field, start, end, column)) {
                    putNull(column, row);
                } else if (padded) {
                    encodePadded(fields, field, column, ascii, row);
                } else {
                    encoders[column].encode(fields.bytes(field), start, end, ascii, row);
                }
            }
        } catch (InvalidValue invalid) {
            throw new Unfit(columns.get(column).name(), invalid.code(), invalid.getMessage());
        }
    }

    private void encodeConstant(int column, RowBuffer row) throws InvalidValue, Unfit {
        byte[] constant = constants[column];
        if (constant.length == 0 && !isText(column)) {
            putNull(column, row);
        } else {
            encoders[column].encode(constant, 0, constant.length, row);
        }
    }

    /// Blanks are not the empty field that `-E` makes NULL, since dwloader applies that before it trims. A marker of
    /// one space stands for any number.
    private void encodePadded(Fields fields, int field, int column, boolean ascii, RowBuffer row)
            throws InvalidValue, Unfit {
        byte[] bytes = fields.bytes(field);
        int start = fields.start(field);
        int end = Ascii.endOfNonBlank(bytes, start, fields.end(field));
        start = Ascii.startOfNonBlank(bytes, start, end);
        boolean isNull = start == end
                ? !isText(column) || (end < fields.end(field) && isNull(fields, field, end, end + 1, column))
                : end - start <= longestMarker && isNull(fields, field, start, end, column);
        if (isNull) {
            putNull(column, row);
        } else if (trimsText || !isText(column)) {
            encoders[column].encode(bytes, start, end, ascii, row);
        } else {
            encoders[column].encode(bytes, fields.start(field), fields.end(field), ascii, row);
        }
    }

    private boolean isNull(Fields fields, int field, int start, int end, int column) {
        if (start == end && (fields.isAbsent(field) || !(spellsNull || isText(column)))) {
            return true;
        }
        if (fields.isBare(field)) {
            for (byte[] marker : nullMarkers) {
                if (Arrays.equals(marker, 0, marker.length, fields.bytes(field), start, end)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isText(int column) {
        return columns.get(column).type().isText();
    }

    private void putNull(int column, RowBuffer row) throws Unfit {
        if (columns.get(column).required()) {
            throw new Unfit(columns.get(column).name(), RejectCode.NULL_NOT_ALLOWED, "a value is required");
        }
        row.putNull();
    }
}
