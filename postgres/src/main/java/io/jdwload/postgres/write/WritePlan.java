package io.jdwload.postgres.write;

import io.jdwload.core.LoadMode;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.TableName;
import java.util.List;

/// What one transaction is to do to one table.
///
/// @param columns the loaded columns, under this table's names
/// @param staged whether the rows end with their origin, so that those the server refuses can be named
/// @param dropDuplicates whether a row identical to an earlier one is dropped
/// @param soleWriter whether no other connection of this load writes this table
/// @param wholeLoad whether this transaction holds all of the load's rows for this table
/// @param willPrepare whether the transaction ends with PREPARE, which rules out temporary tables
public record WritePlan(
        TableName table,
        List<Column> columns,
        LoadMode mode,
        boolean staged,
        boolean dropDuplicates,
        boolean soleWriter,
        boolean wholeLoad,
        boolean willPrepare) {
    public WritePlan {
        columns = List.copyOf(columns);
        if (!staged && (dropDuplicates || mode instanceof LoadMode.Upsert)) {
            throw new IllegalArgumentException("Upserts and dropping duplicates need staged rows");
        }
        if (!soleWriter && mode instanceof LoadMode.Reload) {
            throw new IllegalArgumentException("A reload cannot share its table with another writer");
        }
    }

    List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    List<String> columnNames(List<Integer> indexes) {
        return indexes.stream().map(index -> columns.get(index).name()).toList();
    }

    /// The table with its list of loaded columns, as SQL.
    String destination() {
        return table.quoted() + " (" + SqlText.names(columnNames()) + ")";
    }

    /// Whether this transaction may keep the table to itself without holding up the rest of the load.
    boolean isOnlyTransaction() {
        return soleWriter && wholeLoad;
    }
}
