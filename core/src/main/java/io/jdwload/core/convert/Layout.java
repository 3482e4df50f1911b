package io.jdwload.core.convert;

import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.RecordScanner;
import java.util.List;

/// How the records of one source become rows: the dialect finds them, the format cuts them into fields, and the rules
/// make values of those.
///
/// @param columnOfField for each field, the index of the loaded column that it fills, or [#SKIPPED]; every loaded
///     column without a constant appears once
public record Layout(Dialect dialect, RecordFormat format, List<Integer> columnOfField, FieldRules rules) {
    public static final int SKIPPED = -1;

    public Layout {
        columnOfField = List.copyOf(columnOfField);
    }

    /// Whether the line at which a scanner stands is no record at all. An empty one is not, except where a record has
    /// only one field: there it is how an empty value is written.
    public boolean skips(RecordScanner line) {
        if (!line.hasOnlyDelimiters()) {
            return line.isEndMarker();
        }
        return switch (format) {
            case RecordFormat.Delimited(boolean trailingDelimiter, RecordFormat.EmptyRows emptyRows) ->
                emptyRows == RecordFormat.EmptyRows.SKIP
                        || (line.isEmptyLine() && (trailingDelimiter || columnOfField.size() > 1));
            case RecordFormat.FixedWidth _, RecordFormat.JsonLines _ -> true;
        };
    }
}
