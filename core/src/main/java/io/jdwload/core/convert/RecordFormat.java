package io.jdwload.core.convert;

import java.util.List;

/// How a record, once its [Dialect] has found it, is cut into fields. Each format has a [FieldCutter].
public sealed interface RecordFormat {
    /// At the dialect's field delimiter.
    ///
    /// @param trailingDelimiter whether one follows the last field of every record too
    record Delimited(boolean trailingDelimiter, EmptyRows emptyRows) implements RecordFormat {}

    /// Into fields of so many characters, padded with blanks.
    record FixedWidth(List<Integer> widths) implements RecordFormat {
        public FixedWidth {
            widths = List.copyOf(widths);
        }
    }

    /// Into the values of a JSON object's keys. A key that is missing gives NULL.
    ///
    /// @param keys the name of each field. One that fills no column is a reject where it has a value.
    /// @param ignoresExtra whether other keys are left out, rather than rejected
    record JsonLines(Provenance provenance, List<String> keys, boolean ignoresExtra) implements RecordFormat {
        public JsonLines {
            keys = List.copyOf(keys);
        }
    }

    /// What becomes of a record of only delimiters, which is how a spreadsheet saves an empty row and how a database
    /// exports a row of NULLs.
    enum EmptyRows {
        SKIP,
        LOAD,
        REJECT
    }
}
