package io.jdwload.coordinator.book;

import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.core.Login;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.ledger.Batch;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.session.Writers;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/// The record of a load that has no ledger. Such a load commits once, at its end, and cannot be resumed.
public final class MemoryBook implements Book {
    private final UUID id = UUID.randomUUID();
    private final Servers servers;
    private final List<Login> logins;
    private final Journal journal;
    private int attempts;
    private boolean decided;

    public MemoryBook(Servers servers, List<Login> logins, Path rejectFile) {
        this.servers = servers;
        this.logins = logins;
        this.journal = Journal.of(rejectFile, id);
    }

    @Override
    public UUID id() {
        return id;
    }

    @Override
    public Journal journal() {
        return journal;
    }

    @Override
    public LoadEntry.Buckets buckets() {
        return LoadEntry.Buckets.NONE;
    }

    @Override
    public boolean isLedger() {
        return false;
    }

    @Override
    public Footing settle() {
        if (attempts > 0) {
            servers.runEach(logins, connection -> Writers.terminate(connection, id));
        }
        return new Footing(new AttemptId(id, ++attempts), new Holdings(List.of(), decided), Checkpoint.START);
    }

    @Override
    public void seal(AttemptId attempt, String pipeChecksum, Checkpoint end) {
        // No later run will find this load.
    }

    @Override
    public void decide(AttemptId attempt) {
        decided = true;
    }

    @Override
    public Holdings conclude(AttemptId attempt, List<Batch> reported) {
        return new Holdings(reported, false);
    }

    @Override
    public void advance(AttemptId attempt, Checkpoint checkpoint, LoadEntry.Totals totals) {
        // Nothing is committed before the end, so there is no progress to keep.
    }

    @Override
    public void leave(LoadEntry.State state, LoadEntry.Totals totals) {
        journal.delete();
    }
}
