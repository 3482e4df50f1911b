package io.jdwload.sources;

import io.jdwload.core.Failure;

/// The data records of each source that are loaded, counted from 1. Both ends are included, as users count.
public record RowRange(long first, long last) {
    public static final RowRange ALL = new RowRange(1, Long.MAX_VALUE);

    public RowRange {
        if (first < 1 || last < first) {
            throw Failure.wrongCall("--first-row must be at least 1, and --last-row at least --first-row.");
        }
    }
}
