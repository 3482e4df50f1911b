package io.jdwload.coordinator.attempt;

import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.coordinator.rejects.RejectLimit;
import io.jdwload.coordinator.rejects.RejectMeter;
import io.jdwload.coordinator.rejects.SourceForm;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.Progress;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.reject.Reject;
import io.jdwload.core.reject.Rejection;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.sources.Input;
import io.jdwload.sources.RecordFetcher;
import java.util.List;

/// Counts records and rejects in input order, journals the rejects, and holds the load to its limit.
public final class Tally implements AutoCloseable {
    private final Input input;
    private final Journal journal;
    private final RejectMeter meter;
    private final int attempt;
    private final RecordFetcher fetcher;
    private Checkpoint reached;
    private long unconverted;
    private long refused;
    private long checkedPosition;

    public Tally(Input input, Journal journal, RejectLimit limit, Footing footing, Cancellation cancellation) {
        fetcher = input.fetcher(cancellation::check);
        this.input = input;
        this.journal = journal;
        this.attempt = footing.attempt().number();
        reached = footing.checkpoint();
        unconverted = reached.unconverted();
        refused = footing.holdings().counts().refused();
        // Refusals beyond the checkpoint are counted already, so the rate means nothing until reading catches up.
        meter = new RejectMeter(
                limit, Math.max(reached.records(), footing.holdings().counts().total() + unconverted));
    }

    /// The end of the chunks counted so far.
    Checkpoint reached() {
        return reached;
    }

    public long records() {
        return reached.records();
    }

    Progress progress() {
        return Progress.at(reached.bookmark().position(), input, records(), rejected());
    }

    long unconverted() {
        return unconverted;
    }

    public long rejected() {
        return unconverted + refused;
    }

    /// Counts the next chunk, which ended at `end`.
    void add(Event.Converted chunk, Bookmark end) {
        long before = reached.records();
        reached = new Checkpoint(
                end, before + chunk.records(), unconverted + chunk.rejects().size());
        for (Event.Unconverted reject : chunk.rejects()) {
            meter.pass(rejected(), before + reject.recordIndex());
            journal.addUnconverted(reject.reject(), this::sources);
            unconverted++;
        }
        meter.pass(rejected(), reached.records());
        checkCount();
    }

    void addRefused(int part, int lane, Rejection rejection) {
        Reject reject = new Reject(rejection, fetcher.fetch(rejection.origin()));
        journal.addRefused(part, attempt, lane, reject, this::sources);
        refused++;
    }

    /// Says that refusals will come out of order, but none from before this position.
    void expectRefusalsFrom(long position) {
        fetcher.expectFrom(position);
    }

    /// Fails if a file that has been read from since the last such check has changed. Looking at all of them for every
    /// batch would cost more than loading small ones.
    void checkRecentUnchanged() {
        input.checkUnchanged(checkedPosition, reached.bookmark().position());
        checkedPosition = reached.bookmark().position();
    }

    void checkCount() {
        meter.checkCount(rejected(), records());
    }

    void checkRate(long records) {
        meter.checkRate(rejected(), records);
    }

    private List<SourceForm> sources() {
        return SourceForm.of(input.sources());
    }

    @Override
    public void close() {
        fetcher.close();
    }
}
