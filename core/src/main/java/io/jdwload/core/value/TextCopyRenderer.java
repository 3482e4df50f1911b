package io.jdwload.core.value;

import io.jdwload.core.Failure;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.ColumnType;
import java.util.List;

/// Renders binary rows as lines of COPY's text format, for tables that have a column without an encoder.
public final class TextCopyRenderer {
    private final List<ColumnType> columns;

    /// @param columns the type of every field of a row, those of its origin included
    public TextCopyRenderer(List<ColumnType> columns) {
        this.columns = List.copyOf(columns);
    }

    /// Renders `rows` into [#bytes()], replacing what was there, and returns the length of the text.
    public int render(Rows rows) {
        if (rows.count() == 0) {
            return 0;
        }
        throw Failure.failed("Rows of " + columns.size() + " columns cannot be rendered as text yet.");
    }

    /// The text of the latest [#render], valid until the next.
    public byte[] bytes() {
        return new byte[0];
    }
}
