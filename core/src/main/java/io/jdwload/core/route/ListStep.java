package io.jdwload.core.route;

import io.jdwload.core.route.Router.Step;
import io.jdwload.core.table.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/// Picks a list partition by binary search.
final class ListStep implements Step {
    private record Entry(Routing.Value value, Step next) {}

    private final int column;
    private final KeyOrder order;
    private final Entry[] ascending;
    private final Step otherwise;
    private final Step ifNull;

    ListStep(Routing.ByList routing, ColumnType type, Function<Routing, Step> compiler) {
        column = routing.keyColumn();
        order = new KeyOrder(type);
        otherwise = compiler.apply(routing.otherwise());
        Step takesNull = otherwise;
        List<Entry> entries = new ArrayList<>();
        for (Routing.ListPartition partition : routing.partitions()) {
            Step next = compiler.apply(partition.next());
            partition.values().forEach(value -> entries.add(new Entry(value, next)));
            if (partition.takesNull()) {
                takesNull = next;
            }
        }
        entries.sort(Comparator.comparing(Entry::value, order::compare));
        ascending = entries.toArray(Entry[]::new);
        ifNull = takesNull;
    }

    @Override
    public int distributionOf(KeyFields row) {
        return (row.isNull(column) ? ifNull : partitionOf(row)).distributionOf(row);
    }

    private Step partitionOf(KeyFields row) {
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int side = order.compare(row, column, ascending[middle].value());
            if (side == 0) {
                return ascending[middle].next();
            } else if (side < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return otherwise;
    }
}
