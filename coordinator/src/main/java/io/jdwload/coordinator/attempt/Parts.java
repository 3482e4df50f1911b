package io.jdwload.coordinator.attempt;

import io.jdwload.core.route.Routing;
import io.jdwload.postgres.ledger.LoadEntry.Buckets;
import java.util.List;
import java.util.stream.IntStream;

/// The parts of a load: each distribution, split into buckets so that rows with equal keys share a connection.
public record Parts(int distributions, Buckets buckets) {
    /// A prime, so that buckets do not follow the partitions of a table that is hashed on the same column.
    private static final int MODULUS = 251;

    public int count() {
        return distributions * buckets.count();
    }

    public int distributionOf(int part) {
        return part / buckets.count();
    }

    /// The routing to distributions, carried on to parts.
    public Routing refine(Routing routing) {
        return buckets.count() == 1 ? routing : routing.withLeaves(this::bucketsOf);
    }

    private Routing bucketsOf(int distribution) {
        List<Routing.HashPartition> partitions = IntStream.range(0, MODULUS)
                .mapToObj(remainder -> new Routing.HashPartition(
                        MODULUS,
                        remainder,
                        new Routing.Leaf(distribution * buckets.count() + remainder % buckets.count())))
                .toList();
        return new Routing.ByHash(List.of(buckets.column()), partitions);
    }
}
