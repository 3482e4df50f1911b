package io.jdwload.coordinator.book;

import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.ledger.Batch;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.postgres.ledger.LoadEntry;
import java.util.List;
import java.util.UUID;

/// The record of one load.
public sealed interface Book permits LedgerBook, MemoryBook {
    UUID id();

    Journal journal();

    LoadEntry.Buckets buckets();

    /// Whether commits are recorded with their rows, so that a later attempt can carry on from them.
    boolean isLedger();

    /// Ends every attempt so far, and finds out what they committed.
    Footing settle();

    /// Records what pipes sent, before any of it commits, so that the same input will be known if it comes again.
    void seal(AttemptId attempt, String pipeChecksum, Checkpoint end);

    /// Records that this attempt commits. Nothing may commit a prepared transaction, or write through a wrapper,
    /// before.
    void decide(AttemptId attempt);

    /// Commits what the attempt has prepared, and gives all that is committed; `reported` is what its lanes said they
    /// wrote.
    Holdings conclude(AttemptId attempt, List<Batch> reported);

    void advance(AttemptId attempt, Checkpoint checkpoint, LoadEntry.Totals totals);

    /// Notes the totals; any state but unfinished also discards the journal and the batches.
    void leave(LoadEntry.State state, LoadEntry.Totals totals);
}
