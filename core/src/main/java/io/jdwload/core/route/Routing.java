package io.jdwload.core.route;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A table's partitioning as plain data, which a [Router] follows. Key columns are indexes into the loaded columns.
public sealed interface Routing {
    /// The same routing, going on from each distribution as `further` says.
    default Routing withLeaves(IntFunction<Routing> further) {
        return switch (this) {
            case Leaf(int distribution) -> further.apply(distribution);
            case Nowhere() -> this;
            case ByHash hash ->
                new ByHash(
                        hash.keyColumns(),
                        hash.partitions().stream()
                                .map(each -> new HashPartition(
                                        each.modulus(),
                                        each.remainder(),
                                        each.next().withLeaves(further)))
                                .toList());
            case ByRange range ->
                new ByRange(
                        range.keyColumns(),
                        range.partitions().stream()
                                .map(each -> new RangePartition(
                                        each.from(), each.to(), each.next().withLeaves(further)))
                                .toList(),
                        range.otherwise().withLeaves(further));
            case ByList list ->
                new ByList(
                        list.keyColumn(),
                        list.partitions().stream()
                                .map(each -> new ListPartition(
                                        each.values(),
                                        each.takesNull(),
                                        each.next().withLeaves(further)))
                                .toList(),
                        list.otherwise().withLeaves(further));
        };
    }

    /// Every row that gets here belongs to one distribution.
    record Leaf(int distribution) implements Routing {}

    /// No partition takes the rows that get here.
    record Nowhere() implements Routing {}

    record ByHash(List<Integer> keyColumns, List<HashPartition> partitions) implements Routing {
        public ByHash {
            keyColumns = List.copyOf(keyColumns);
            partitions = List.copyOf(partitions);
        }
    }

    /// Rows outside every range, and those with a NULL in the key, go to `otherwise`.
    record ByRange(List<Integer> keyColumns, List<RangePartition> partitions, Routing otherwise) implements Routing {
        public ByRange {
            keyColumns = List.copyOf(keyColumns);
            partitions = List.copyOf(partitions);
        }
    }

    record ByList(int keyColumn, List<ListPartition> partitions, Routing otherwise) implements Routing {
        public ByList {
            partitions = List.copyOf(partitions);
        }
    }

    record HashPartition(int modulus, int remainder, Routing next) {}

    /// Includes `from` and excludes `to`.
    record RangePartition(Bound from, Bound to, Routing next) {}

    record ListPartition(List<Value> values, boolean takesNull, Routing next) {
        public ListPartition {
            values = List.copyOf(values);
        }
    }

    /// One end of a range. Key columns beyond its `values` are all MAXVALUE if `restIsMax`, and otherwise MINVALUE.
    record Bound(List<Value> values, boolean restIsMax) {
        public Bound {
            values = List.copyOf(values);
        }
    }

    /// A value in binary COPY form, without its length. Nobody may change the bytes.
    record Value(byte[] bytes) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Value value && Arrays.equals(bytes, value.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return HexFormat.of().formatHex(bytes);
        }
    }
}
