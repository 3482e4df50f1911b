package io.jdwload.coordinator.plan;

import io.jdwload.coordinator.rejects.RejectLimit;
import io.jdwload.core.Failure;
import java.util.OptionalLong;

/// What a load must meet before it commits.
///
/// @param allowEmpty whether a reload may leave the table empty
/// @param expectedRecords how many records the input must hold
public record Checks(RejectLimit rejectLimit, boolean allowEmpty, OptionalLong expectedRecords) {
    /// Fails if the input has shown more records than it may hold.
    public void checkSoFar(long records) {
        if (records > expectedRecords.orElse(records)) {
            throw unexpectedCount("at least ", records);
        }
    }

    /// Fails if a load of the whole input, `loaded` of whose records are accepted, must not commit.
    public void checkWhole(String table, Mode mode, long records, long loaded) {
        if (records != expectedRecords.orElse(records)) {
            throw unexpectedCount("", records);
        }
        if (mode == Mode.RELOAD && loaded == 0 && !allowEmpty) {
            throw Failure.failed("The input has no rows to load, so the reload would empty " + table
                    + ". Check the input, or add --allow-empty.");
        }
    }

    private Failure unexpectedCount(String qualifier, long records) {
        return Failure.failed(
                "The input holds %s%,d records, and --expect-rows says %,d. Check that it is the right file, and whole."
                        .formatted(qualifier, records, expectedRecords.orElseThrow()));
    }
}
