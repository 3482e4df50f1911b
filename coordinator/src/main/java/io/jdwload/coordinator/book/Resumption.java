package io.jdwload.coordinator.book;

import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.core.Failure;
import io.jdwload.postgres.ledger.Batch;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.sources.store.Pipe;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/// Decides whether a load carries on an unfinished one, and refuses where that could skip or double a row.
public final class Resumption {
    private Resumption() {}

    /// Whether an unfinished load has any of these files among its own, so that loading them afresh could double rows.
    /// That is for [PipeRerun] to say if it [#readSamePipes].
    public static boolean concerns(LoadEntry entry, List<String> inputs) {
        Set<String> files = inputs.stream().filter(key -> !Pipe.isKey(key)).collect(Collectors.toSet());
        return entry.standing().state() == LoadEntry.State.UNFINISHED
                && !readSamePipes(entry, inputs)
                && !Collections.disjoint(files, entry.subject().inputs());
    }

    public static boolean readSamePipes(LoadEntry entry, List<String> inputs) {
        return isPiped(entry) && entry.subject().inputs().equals(inputs);
    }

    public static boolean isPiped(LoadEntry entry) {
        return entry.subject().inputs().stream().anyMatch(Pipe::isKey);
    }

    public static void checkSame(LoadEntry entry, LoadEntry.Subject asked) {
        LoadEntry.Subject begun = entry.subject();
        refuseUnless(begun.tableOid() == asked.tableOid(), entry.id(), "the table has been recreated since");
        refuseUnless(begun.mode().equals(asked.mode()), entry.id(), "it began with -M " + begun.mode());
        refuseUnless(
                begun.independent() == asked.independent(),
                entry.id(),
                begun.independent() ? "it began with -m" : "it began without -m");
        refuseUnless(begun.inputs().equals(asked.inputs()), entry.id(), "it began with another list of files");
        refuseUnless(
                begun.inputFingerprint().equals(asked.inputFingerprint()), entry.id(), "the input has changed since");
        refuseUnless(
                begun.optionsFingerprint().equals(asked.optionsFingerprint()),
                entry.id(),
                "it began with other options: jdwload " + String.join(" ", begun.arguments()));
        refuseUnless(
                begun.topologyFingerprint().equals(asked.topologyFingerprint()),
                entry.id(),
                "the table's columns or shards have changed since");
    }

    public static void checkIntact(UUID load, Holdings holdings) {
        refuseUnless(
                !holdings.uncertain(),
                load,
                "it stopped while committing through postgres_fdw, which may have committed any of the shards");
        refuseUnless(
                holdings.batches().stream().allMatch(Batch::intact),
                load,
                "the table has been truncated, rewritten or emptied by a crash since");
    }

    /// Cuts the journal back to what the footing has committed, and checks that none of that is missing.
    public static void rewindJournal(Journal journal, Footing footing) {
        Checkpoint checkpoint = footing.checkpoint();
        long kept = journal.rewind(
                checkpoint.bookmark().position(), footing.holdings().commits());
        refuseUnless(
                kept == checkpoint.unconverted() + footing.holdings().counts().refused(),
                footing.attempt().load(),
                "its rejects are missing from " + journal.directory());
    }

    private static void refuseUnless(boolean condition, UUID load, String reason) {
        if (!condition) {
            throw new Failure(
                    Failure.Kind.CANNOT_RESUME,
                    ("Load %s of this input is unfinished and cannot be resumed: %s. To start afresh, deal with"
                                    + " the rows that it committed and run jdwload abandon %s.")
                            .formatted(load, reason, load));
        }
    }
}
