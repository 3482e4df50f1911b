package io.jdwload.core.route;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A table's partitioning as plain data, which a [Router] follows. Key columns are indexes into the loaded columns.
public sealed interface Routing {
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
