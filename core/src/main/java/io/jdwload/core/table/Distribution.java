package io.jdwload.core.table;

import io.jdwload.core.Login;
import java.util.List;
import java.util.stream.IntStream;

/// A physical table that takes some of a load's rows.
///
/// @param columnNames its names for the loaded columns, in their order
public record Distribution(Login login, TableName table, List<String> columnNames) {
    public Distribution {
        columnNames = List.copyOf(columnNames);
    }

    /// The loaded columns under this table's names.
    public List<Column> rename(List<Column> loaded) {
        return IntStream.range(0, loaded.size())
                .mapToObj(index -> new Column(
                        columnNames.get(index),
                        loaded.get(index).type(),
                        loaded.get(index).required()))
                .toList();
    }

    @Override
    public String toString() {
        return table + " on " + login.address() + "/" + login.database();
    }
}
