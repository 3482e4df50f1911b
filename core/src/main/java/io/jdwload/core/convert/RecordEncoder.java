package io.jdwload.core.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.Quoting;
import io.jdwload.core.text.RecordScanner;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Turns the records of one layout into the fields of rows. For one thread.
final class RecordEncoder {
    /// Why a record is no row. Bad records are ordinary input, so this carries no stack trace.
    static final class Unfit extends Exception {
        final String column;
        final RejectCode code;
        final String problem;

        Unfit(String column, RejectCode code, String problem) {
            super(problem, null, false, false);
            this.column = column;
            this.code = code;
            this.problem = problem;
        }
    }

    private final Layout layout;
    private final List<Column> columns;
    private final ValueEncoder[] encoders;
    private final int fieldCount;
    private final int[] fieldOfColumn;
    private final byte[][] nullMarkers;
    private final int longestMarker;

    RecordEncoder(Layout layout, List<Column> columns, ValueEncoder[] encoders) {
        this.layout = layout;
        this.columns = columns;
        this.encoders = encoders;
        fieldCount = layout.fieldCount();
        fieldOfColumn = IntStream.range(0, columns.size())
                .map(layout.columnOfField()::indexOf)
                .toArray();
        nullMarkers = layout.nullMarkers().stream()
                .map(marker -> marker.getBytes(UTF_8))
                .toArray(byte[][]::new);
        longestMarker =
                Stream.of(nullMarkers).mapToInt(marker -> marker.length).max().orElse(0);
    }

    /// Appends a field for each column.
    ///
    /// @param ascii whether the record is known to be ASCII without NUL
    void encode(RecordScanner record, boolean ascii, RowBuffer row) throws Unfit {
        Fields fields = record.fields();
        if (fields.count() != fieldCount || record.quoting() != Quoting.SOUND || layout.trailingDelimiter()) {
            checkShape(record);
        }
        int column = 0;
        try {
            for (; column < fieldOfColumn.length; column++) {
                int field = fieldOfColumn[column];
                int start = fields.start(field);
                int end = fields.end(field);
                if (end - start <= longestMarker && isNull(fields, field, column)) {
                    putNull(column, row);
                } else {
                    encoders[column].encode(fields.bytes(field), start, end, ascii, row);
                }
            }
        } catch (InvalidValue invalid) {
            throw new Unfit(columns.get(column).name(), invalid.code(), invalid.getMessage());
        }
    }

    private boolean isNull(Fields fields, int field, int column) {
        int start = fields.start(field);
        int end = fields.end(field);
        if (start == end && !columns.get(column).type().isText()) {
            return true;
        }
        if (!fields.isQuoted(field)) {
            for (byte[] marker : nullMarkers) {
                if (Arrays.equals(marker, 0, marker.length, fields.bytes(field), start, end)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void putNull(int column, RowBuffer row) throws Unfit {
        if (columns.get(column).required()) {
            throw new Unfit(columns.get(column).name(), RejectCode.NULL_NOT_ALLOWED, "a value is required");
        }
        row.putNull();
    }

    private void checkShape(RecordScanner record) throws Unfit {
        if (record.quoting() != Quoting.SOUND) {
            String fault = record.quoting() == Quoting.UNCLOSED
                    ? " has a quote that never closes"
                    : " goes on after its closing quote";
            throw new Unfit("", RejectCode.BAD_QUOTING, "field " + (record.badlyQuotedField() + 1) + fault);
        }
        Fields fields = record.fields();
        int last = fieldCount - 1;
        if (!layout.trailingDelimiter()) {
            throw new Unfit(
                    "", RejectCode.FIELD_COUNT, "expected " + fieldCount + " fields and found " + fields.count());
        }
        if (fields.count() != fieldCount || fields.start(last) != fields.end(last) || fields.isQuoted(last)) {
            throw new Unfit(
                    "",
                    RejectCode.FIELD_COUNT,
                    "expected " + last + " fields, each followed by the delimiter as in the file's first records");
        }
    }
}
