package io.jdwload.core.table;

import io.jdwload.core.Login;
import java.util.List;

/// A physical table that takes some of a load's rows.
///
/// @param columnNames its names for the loaded columns, in their order
public record Distribution(Login login, TableName table, List<String> columnNames) {
    public Distribution {
        columnNames = List.copyOf(columnNames);
    }

    @Override
    public String toString() {
        return table + " on " + login.address() + "/" + login.database();
    }
}
