package io.jdwload.core;

/// What became of the rows that reached a distribution.
///
/// @param loaded inserted, updated, or found unchanged by an upsert
/// @param refused rejected by the server
/// @param superseded replaced by a later record with the same upsert key
/// @param filtered skipped as existing, dropped as identical, or dropped by a trigger
public record RowCounts(long loaded, long refused, long superseded, long filtered) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0);

    public long total() {
        return loaded + refused + superseded + filtered;
    }

    public RowCounts plus(RowCounts other) {
        return new RowCounts(
                loaded + other.loaded,
                refused + other.refused,
                superseded + other.superseded,
                filtered + other.filtered);
    }
}
