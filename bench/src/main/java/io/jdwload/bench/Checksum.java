package io.jdwload.bench;

import static java.util.Objects.requireNonNull;

import io.jdwload.sandbox.Database;
import java.math.BigInteger;

/// A count of rows and the sum of a hash of each, which is the same in any order and over any number of shards.
record Checksum(long rows, BigInteger hashSum) {
    static final Checksum EMPTY = new Checksum(0, BigInteger.ZERO);

    static Checksum of(Database database, String table) {
        String both = requireNonNull(database.text(
                "SELECT count(*) || ' ' || coalesce(sum(hash_record_extended(t, 0)), 0) FROM " + table + " t"));
        int space = both.indexOf(' ');
        return new Checksum(Long.parseLong(both.substring(0, space)), new BigInteger(both.substring(space + 1)));
    }

    Checksum plus(Checksum other) {
        return new Checksum(rows + other.rows, hashSum.add(other.hashSum));
    }
}
