package io.jdwload.core.convert;

import io.jdwload.core.table.Column;
import io.jdwload.core.value.DateOrder;
import io.jdwload.core.value.Spelling;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// How fields become values. The maps are by column name.
///
/// @param nullMarkers the bare fields that mean NULL. An empty field does so in any column that is not text, and in
///     text columns too when the empty string is among these.
/// @param trims whether text loses the blanks at both ends
/// @param dateOrders those that differ from the spelling's
/// @param constants the values of columns that no field fills
public record FieldRules(
        List<String> nullMarkers,
        boolean trims,
        Spelling spelling,
        Map<String, DateOrder> dateOrders,
        Map<String, String> constants) {

    /// The maps are sorted, so that equal rules print alike in every process.
    public FieldRules {
        nullMarkers = List.copyOf(nullMarkers);
        dateOrders = Collections.unmodifiableMap(new TreeMap<>(dateOrders));
        constants = Collections.unmodifiableMap(new TreeMap<>(constants));
    }

    public ValueEncoder encoderOf(Column column, ValueRules rules) {
        return new ValueEncoder(column.type(), rules, spellingOf(column.name()));
    }

    public Spelling spellingOf(String column) {
        DateOrder order = dateOrders.get(column);
        return order == null ? spelling : spelling.withDateOrder(order);
    }
}
