package io.jdwload.postgres.ledger;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/// A load as the control server remembers it. `ledger.sql` describes the fields.
public record LoadEntry(
        UUID id,
        Subject subject,
        String rejectFile,
        List<String> servers,
        boolean throughWrapper,
        Buckets buckets,
        Standing standing) {

    public enum State {
        /// Running, or stopped with something committed or in doubt.
        UNFINISHED,
        FINISHED,
        /// Stopped with nothing committed.
        FAILED,
        ABANDONED
    }

    /// What was asked for. A resume must ask for the same.
    ///
    /// @param arguments a command line, without passwords, that repeats the load from any directory
    public record Subject(
            long tableOid,
            String tableName,
            String mode,
            boolean independent,
            List<String> inputs,
            List<String> arguments,
            String inputFingerprint,
            String optionsFingerprint,
            String topologyFingerprint) {}

    /// How each distribution is split into parts: by a hash of one loaded column, or not at all.
    public record Buckets(int column, int count) {
        public static final Buckets NONE = new Buckets(-1, 1);
    }

    /// How far the load has come.
    public record Standing(
            State state,
            int attempt,
            int decidedAttempt,
            Checkpoint checkpoint,
            String pipeChecksum,
            Totals totals,
            Instant startedAt,
            Instant updatedAt) {}

    public record Totals(long recordsRead, long rowsLoaded, long rowsRejected) {}
}
