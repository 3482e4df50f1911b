package io.jdwload.core.convert;

import io.jdwload.core.table.Column;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.RecordScanner;
import java.util.List;

/// Cuts the records of one [RecordFormat] into fields. For one thread.
interface FieldCutter {
    static FieldCutter of(Layout layout, List<Column> columns) {
        return switch (layout.format()) {
            case RecordFormat.Delimited delimited ->
                new DelimitedCutter(delimited, layout.columnOfField().size());
            case RecordFormat.FixedWidth(List<Integer> widths) -> new FixedWidthCutter(widths);
            case RecordFormat.JsonLines json -> new JsonCutter(json, layout.columnOfField(), columns);
        };
    }

    /// How many of the dialect's fields the scanner must keep.
    int scannedFields();

    /// Whether blanks around a value only fill out its field.
    boolean isPadded();

    /// Whether NULL has a spelling of its own, so that an empty field is a value in any column.
    default boolean spellsNull() {
        return false;
    }

    /// A field for each of the layout's, valid until the next record.
    ///
    /// @param ascii whether the record is known to be ASCII
    Fields cut(RecordScanner record, boolean ascii) throws Unfit;
}
