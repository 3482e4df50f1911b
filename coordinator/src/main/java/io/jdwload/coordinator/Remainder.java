package io.jdwload.coordinator;

import io.jdwload.coordinator.attempt.Parts;
import io.jdwload.coordinator.attempt.Remaining;
import io.jdwload.coordinator.book.Book;
import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.book.LedgerBook;
import io.jdwload.coordinator.book.Resumption;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.coordinator.rejects.RecordFiles;
import io.jdwload.coordinator.rejects.RejectCursor;
import io.jdwload.coordinator.rejects.SourceForm;
import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.convert.ChunkConverter;
import io.jdwload.core.convert.Conversion;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Origin;
import io.jdwload.core.row.Rows;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.postgres.session.Servers;
import io.jdwload.sources.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;

/// Writes every record of an unfinished load that is not in the table, rejects included, in input order.
///
/// Which part a record belongs to is known only by converting it, so this reads the input again from its start.
final class Remainder {
    private final Journal journal;
    private final ChunkConverter converter;

    private Remainder(Survey survey, Book book) {
        this.journal = book.journal();
        Parts parts = new Parts(survey.sites().size(), book.buckets());
        converter = new ChunkConverter(
                survey.columns(), survey.rules(), parts.refine(survey.topology().routing()), parts.count(), true);
    }

    /// Says how many records it wrote.
    static long write(LoadPlan plan, Servers servers, LedgerBook book, Footing footing, Path file) {
        if (Resumption.isPiped(book.entry())) {
            throw Failure.wrongCall("Load " + book.id() + " read from a pipe, whose input is gone. Send the same input"
                    + " to the same command to finish it, or leave out --remainder.");
        }
        TargetTable table =
                servers.call(plan.logins().control(), connection -> Catalog.describe(connection, plan.table()));
        Survey survey = Survey.take(plan, InputFiles.find(plan.inputs()), table, servers, () -> {}, (_, _) -> {});
        Resumption.checkSame(book.entry(), survey.subject());
        Resumption.checkIntact(book.id(), footing.holdings());
        Resumption.rewindJournal(book.journal(), footing);
        if (Files.exists(file)) {
            throw Failure.wrongCall(file + " exists already. Name a new file with --remainder.");
        }
        Footing fromStart = new Footing(footing.attempt(), footing.holdings(), Checkpoint.START);
        try (Remaining input =
                        new Remaining(survey.input(), fromStart, plan.tuning().chunkSizeBytes());
                RecordFiles output = new RecordFiles(
                        SourceForm.of(survey.input().sources()), number -> RecordFiles.numbered(file, number))) {
            return new Remainder(survey, book).copy(input, output);
        } catch (IOException e) {
            throw Failure.ofFile(Failure.Kind.FAILED, "write " + file, e);
        }
    }

    private long copy(Remaining input, RecordFiles output) throws IOException {
        long count = 0;
        try (RejectCursor rejects = journal.read()) {
            for (Remaining.Piece piece = input.next(); piece != null; piece = input.next()) {
                Chunk chunk = piece.chunk();
                Set<Origin> missing = missingFrom(piece, input);
                while (rejects.hasNextBefore(chunk.endPosition())) {
                    missing.add(rejects.next().rejection().origin());
                }
                for (Origin origin : missing) {
                    output.write(origin.position(), chunk.cut(origin));
                }
                count += missing.size();
                Buffers.give(chunk.bytes());
            }
        }
        return count;
    }

    private Set<Origin> missingFrom(Remaining.Piece piece, Remaining input) {
        Conversion conversion = converter.convert(piece.chunk(), piece.layout());
        Set<Origin> missing = new TreeSet<>(Comparator.comparingLong(Origin::position));
        conversion
                .rejected()
                .forEach(rejected -> missing.add(rejected.rejection().origin()));
        for (int part = 0; part < conversion.rowsByDistribution().size(); part++) {
            Rows rows = conversion.rowsByDistribution().get(part);
            if (!input.isCommitted(part, piece)) {
                missing.addAll(rows.origins());
            }
            Buffers.give(rows.bytes());
        }
        return missing;
    }
}
