package io.jdwload.core.route;

import io.jdwload.core.route.Router.Step;
import io.jdwload.core.route.Routing.Bound;
import io.jdwload.core.table.ColumnType;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/// Picks a range partition by binary search.
final class RangeStep implements Step {
    private record Range(Bound from, Bound to, Step next) {}

    private final int[] columns;
    private final KeyOrder[] orders;
    private final Range[] ascending;
    private final Step otherwise;

    RangeStep(Routing.ByRange routing, List<ColumnType> types, Function<Routing, Step> compiler) {
        columns = routing.keyColumns().stream().mapToInt(Integer::intValue).toArray();
        orders = types.stream().map(KeyOrder::new).toArray(KeyOrder[]::new);
        ascending = routing.partitions().stream()
                .map(partition -> new Range(partition.from(), partition.to(), compiler.apply(partition.next())))
                .sorted(Comparator.comparing(Range::from, this::compareBounds))
                .toArray(Range[]::new);
        otherwise = compiler.apply(routing.otherwise());
    }

    @Override
    public int distributionOf(KeyFields row) {
        return partitionOf(row).distributionOf(row);
    }

    private Step partitionOf(KeyFields row) {
        for (int column : columns) {
            if (row.isNull(column)) {
                return otherwise;
            }
        }
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBelow(row, ascending[middle].from())) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low > 0 && isBelow(row, ascending[low - 1].to()) ? ascending[low - 1].next() : otherwise;
    }

    private boolean isBelow(KeyFields row, Bound bound) {
        List<Routing.Value> values = bound.values();
        for (int key = 0; key < values.size(); key++) {
            int order = orders[key].compare(row, columns[key], values.get(key));
            if (order != 0) {
                return order < 0;
            }
        }
        return bound.restIsMax();
    }

    private int compareBounds(Bound left, Bound right) {
        int shared = Math.min(left.values().size(), right.values().size());
        for (int key = 0; key < shared; key++) {
            int order =
                    orders[key].compare(left.values().get(key), right.values().get(key));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(infinityAt(left, shared), infinityAt(right, shared));
    }

    private static int infinityAt(Bound bound, int key) {
        if (key < bound.values().size()) {
            return 0;
        }
        return bound.restIsMax() ? 1 : -1;
    }
}
