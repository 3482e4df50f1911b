package io.jdwload.postgres.catalog;

import io.jdwload.core.table.Column;
import io.jdwload.core.table.TableName;
import java.util.List;

/// The table that a load names, as the control server has it.
///
/// @param columns those that input can fill, in order: none that is dropped or generated
/// @param primaryKey its columns' names, or none
public record TargetTable(long oid, TableName name, List<Column> columns, List<String> primaryKey) {
    public TargetTable {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
    }
}
