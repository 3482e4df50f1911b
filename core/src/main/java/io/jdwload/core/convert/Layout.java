package io.jdwload.core.convert;

import io.jdwload.core.text.Dialect;
import java.util.List;

/// How the records of one source become rows.
///
/// @param columnOfField for each field, the index of the loaded column that it fills, or [#SKIPPED]; every loaded
///     column appears once
/// @param trailingDelimiter whether a field delimiter follows the last field of every record
/// @param nullMarkers the unquoted fields that mean NULL. An empty field does so in any column that is not text, and
///     in text columns too when the empty string is among these.
public record Layout(
        Dialect dialect, List<Integer> columnOfField, boolean trailingDelimiter, List<String> nullMarkers) {
    public static final int SKIPPED = -1;

    public Layout {
        columnOfField = List.copyOf(columnOfField);
        nullMarkers = List.copyOf(nullMarkers);
    }

    /// How many fields a record is cut into, with the empty one after a trailing delimiter.
    public int fieldCount() {
        return columnOfField.size() + (trailingDelimiter ? 1 : 0);
    }

    /// With only one field, an empty line is how an empty value is written.
    public boolean skipsEmptyLines() {
        return fieldCount() > 1;
    }
}
