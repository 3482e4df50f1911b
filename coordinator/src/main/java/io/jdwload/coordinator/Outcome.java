package io.jdwload.coordinator;

import io.jdwload.coordinator.attempt.Attempt;
import io.jdwload.coordinator.attempt.Parts;
import io.jdwload.coordinator.book.Book;
import io.jdwload.coordinator.book.Holdings;
import io.jdwload.coordinator.book.LedgerBook;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.coordinator.report.LoadReport.Committed;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.core.Failure;
import io.jdwload.sources.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What is known so far of how a load stands, which becomes its report wherever it stops.
final class Outcome {
    private final LoadPlan plan;
    private final Instant start;
    private @Nullable Survey survey;
    private @Nullable Book book;
    private Holdings holdings = Holdings.NONE;
    private boolean inDoubt;
    private boolean complete;
    private long loadedBefore;
    private long records;
    private long rejected;
    private final Map<String, String> details = new LinkedHashMap<>();

    Outcome(LoadPlan plan, Instant start) {
        this.plan = plan;
        this.start = start;
    }

    void surveyed(Survey found) {
        survey = found;
        details.put("Read", found.input().description());
        found.topology().route().ifPresent(route -> details.put("Route", route));
    }

    void keptIn(Book opened) {
        book = opened;
    }

    void detail(String topic, String text) {
        details.put(topic, text);
    }

    void resumed(Book unfinished) {
        book = unfinished;
        loadedBefore = holdings.counts().loaded();
        details.put(
                "Resumed",
                "load %s, which had committed %s".formatted(unfinished.id(), Plural.of(loadedBefore, "row")));
    }

    void doubt() {
        inDoubt = true;
    }

    void settled(Holdings found) {
        holdings = found;
        inDoubt = found.uncertain();
    }

    void attemptEnded(Attempt attempt) {
        holdings = attempt.holdings();
        inDoubt = attempt.isInDoubt();
        records = attempt.counts().read();
        rejected = attempt.counts().rejected();
    }

    void completed() {
        complete = true;
    }

    Committed committed() {
        if (complete) {
            return Committed.ALL;
        }
        if (inDoubt) {
            return Committed.UNKNOWN;
        }
        if (holdings.isEmpty()) {
            return Committed.NONE;
        }
        // The ledger's word counts, since a rerun may have been given other options than the load that it found.
        return book instanceof LedgerBook ledger
                        && ledger.entry().subject().independent()
                        && ledger.entry().standing().decidedAttempt() < 0
                ? Committed.PART
                : Committed.ALL;
    }

    LoadReport report(@Nullable Failure failure, RejectSummary rejects) {
        Survey found = survey;
        return new LoadReport(
                book == null ? null : book.id(),
                found == null ? plan.table().toString() : found.table().name().toString(),
                plan.writing().mode(),
                failure,
                committed(),
                book == null || book.isLedger(),
                LoadReport.Counts.of(records, rejected, holdings.counts()),
                holdings.counts().loaded() - loadedBefore,
                found == null
                        ? 0
                        : found.input().sources().stream()
                                .mapToLong(Source::skippedLines)
                                .sum(),
                found == null ? 0 : found.input().skippedRecords(),
                found == null ? 0 : found.input().sizeBytes(),
                Duration.between(start, Instant.now()),
                rejects,
                shares(),
                new LinkedHashMap<>(details));
    }

    List<LoadReport.Share> shares() {
        if (survey == null || book == null) {
            return List.of();
        }
        List<Survey.Site> sites = survey.sites();
        Parts parts = new Parts(sites.size(), book.buckets());
        return IntStream.range(0, sites.size())
                .mapToObj(index -> new LoadReport.Share(
                        sites.get(index).login().address(),
                        sites.get(index).distribution().table(),
                        holdings.counts(part -> parts.distributionOf(part) == index)
                                .loaded()))
                .toList();
    }
}
