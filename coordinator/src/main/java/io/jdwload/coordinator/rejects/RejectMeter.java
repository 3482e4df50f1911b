package io.jdwload.coordinator.rejects;

import io.jdwload.core.Failure;

/// Holds a load to its [RejectLimit] as its records go by.
public final class RejectMeter {
    private final RejectLimit limit;
    private long nextSample;

    /// @param records those that are past checking
    public RejectMeter(RejectLimit limit, long records) {
        this.limit = limit;
        nextSample = sampleAfter(records);
    }

    /// Checks the rate if a check falls due within the first `records`, which hold `rejected` rejects.
    public void pass(long rejected, long records) {
        if (records >= nextSample) {
            long due = nextSample;
            nextSample = sampleAfter(records);
            checkRate(rejected, due);
        }
    }

    public void checkCount(long rejected, long records) {
        if (limit.isBroken(rejected)) {
            throw tooMany(rejected, records);
        }
    }

    public void checkRate(long rejected, long records) {
        if (limit.isBroken(rejected, records)) {
            throw tooMany(rejected, records);
        }
    }

    private long sampleAfter(long records) {
        return (records / limit.sampleRecords() + 1) * limit.sampleRecords();
    }

    private Failure tooMany(long rejected, long records) {
        return new Failure(
                Failure.Kind.TOO_MANY_REJECTS,
                "Too many rejects: %,d in %,d records, with %s. Correct the cause, or raise -rv."
                        .formatted(rejected, records, limit));
    }
}
