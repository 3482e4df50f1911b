package io.jdwload.coordinator.rejects;

import java.math.BigDecimal;

/// How many rejects a load tolerates: dwloader's `-rt`, `-rv` and `-rs`.
public sealed interface RejectLimit {
    /// Whether this many rejects are too many, however the load goes on.
    boolean isBroken(long rejected);

    /// Whether this many rejects are too many among this many records.
    boolean isBroken(long rejected, long records);

    /// How many records pass between two checks of the rate.
    long sampleRecords();

    record Count(long most) implements RejectLimit {
        @Override
        public boolean isBroken(long rejected) {
            return rejected > most;
        }

        @Override
        public boolean isBroken(long rejected, long records) {
            return isBroken(rejected);
        }

        @Override
        public long sampleRecords() {
            return Long.MAX_VALUE;
        }

        @Override
        public String toString() {
            return "-rv " + most;
        }
    }

    record Percentage(BigDecimal most, long sampleRecords) implements RejectLimit {
        @Override
        public boolean isBroken(long rejected) {
            return most.signum() == 0 && rejected > 0;
        }

        @Override
        public boolean isBroken(long rejected, long records) {
            return BigDecimal.valueOf(rejected).movePointRight(2).compareTo(most.multiply(BigDecimal.valueOf(records)))
                    > 0;
        }

        @Override
        public String toString() {
            return "-rv " + most.toPlainString() + "%";
        }
    }
}
