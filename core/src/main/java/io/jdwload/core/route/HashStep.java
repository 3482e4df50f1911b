package io.jdwload.core.route;

import io.jdwload.core.route.Router.Step;
import io.jdwload.core.table.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Picks a hash partition, as PostgreSQL's `compute_partition_hash_value` does.
final class HashStep implements Step {
    private static final long COMBINING_CONSTANT = 0x49a0f4dd15e5a8e3L;

    private final int[] columns;
    private final KeyHash[] hashes;
    private final Step[] byRemainder;

    HashStep(Routing.ByHash routing, List<ColumnType> types, Function<Routing, Step> compiler) {
        columns = routing.keyColumns().stream().mapToInt(Integer::intValue).toArray();
        hashes = types.stream().map(type -> new KeyHash(type.kind())).toArray(KeyHash[]::new);

        // Each modulus divides the next larger, so the remainder by the largest settles them all.
        int largestModulus = routing.partitions().stream()
                .mapToInt(Routing.HashPartition::modulus)
                .reduce(1, Math::max);
        byRemainder = new Step[largestModulus];
        Arrays.fill(byRemainder, compiler.apply(new Routing.Nowhere()));
        for (Routing.HashPartition partition : routing.partitions()) {
            Step next = compiler.apply(partition.next());
            for (int remainder = partition.remainder(); remainder < largestModulus; remainder += partition.modulus()) {
                byRemainder[remainder] = next;
            }
        }
    }

    @Override
    public int distributionOf(KeyFields row) {
        long combined = 0;
        for (int key = 0; key < columns.length; key++) {
            int column = columns[key];
            if (!row.isNull(column)) {
                long hash = hashes[key].of(row.bytes(), row.start(column), row.end(column));
                combined ^= hash + COMBINING_CONSTANT + (combined << 54) + (combined >>> 7);
            }
        }
        return byRemainder[(int) Long.remainderUnsigned(combined, byRemainder.length)].distributionOf(row);
    }
}
