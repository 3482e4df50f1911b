package io.jdwload.cli;

import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.coordinator.report.DryRunReport;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.core.Failure;
import io.jdwload.core.reject.Rejection;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/// A load's report, for people.
final class Summary {
    private static final int MOST_SHARES = 16;

    private final StringJoiner lines = new StringJoiner("\n");

    private Summary() {}

    static String of(LoadReport report, Optional<NextStep> next) {
        Summary summary = new Summary();
        summary.headline(report);
        summary.counts(report);
        report.details().forEach(summary::row);
        summary.shares(report.shares());
        summary.rejects(report.rejects());
        next.ifPresent(step -> summary.lines.add(step.advice() + ":\n  " + step.command()));
        return summary.lines.toString();
    }

    static String of(RejectSummary rejects) {
        Summary summary = new Summary();
        summary.rejects(rejects);
        return summary.lines.toString();
    }

    static String of(DryRunReport report) {
        Summary summary = new Summary();
        if (!report.ddl().isEmpty()) {
            summary.lines.add(report.ddl());
        }
        summary.lines.add("Dry run: the %s of %s %s. Nothing was written."
                .formatted(report.mode(), report.table(), verdict(report.obstacles())));
        report.details().forEach(summary::row);
        if (report.forecast() != null) {
            summary.forecast(report.forecast());
        }
        return summary.lines.toString();
    }

    private static String verdict(List<Failure> obstacles) {
        if (obstacles.isEmpty()) {
            return "would go ahead";
        }
        return obstacles.getFirst().kind() == Failure.Kind.INTERRUPTED
                ? "was not checked to the end"
                : "would stop, for " + Plural.of(obstacles.size(), "reason");
    }

    private void forecast(DryRunReport.Forecast forecast) {
        row(
                "Records",
                "%,d read = %,d to send + %,d rejected"
                        .formatted(forecast.records(), forecast.records() - forecast.rejected(), forecast.rejected()));
        forecast.shares().forEach(share -> share(forecast.shares().size() == 1 ? "Target" : "Shard", share));
        forecast.rejectsByCause()
                .forEach((cause, count) -> row(
                        "Rejects",
                        "%,d %s%s"
                                .formatted(
                                        count, cause.code(), cause.column().isEmpty() ? "" : " in " + cause.column())));
        examples(forecast.firstRejects());
        lines.add(
                "Only a real load checks constraints: unique and foreign keys, CHECKs and triggers may reject more rows.");
    }

    private void headline(LoadReport report) {
        String rows = Plural.of(report.counts().loaded(), "row");
        if (report.failure() == null) {
            lines.add("Loaded %s into %s in %s (%,d rows/s)."
                    .formatted(
                            rows,
                            report.table(),
                            Durations.format(report.elapsed()),
                            Durations.perSecond(report.rowsLoadedNow(), report.elapsed())));
            return;
        }
        lines.add("The %s of %s did not finish. ".formatted(report.mode(), report.table())
                + switch (report.committed()) {
                    case NONE -> "Nothing was committed.";
                    case PART -> "Part was committed: " + rows + ".";
                    case ALL -> "All was committed: " + rows + ".";
                    case UNKNOWN -> "It is not known yet what was committed.";
                });
    }

    private void counts(LoadReport report) {
        LoadReport.Counts counts = report.counts();
        StringBuilder text = new StringBuilder(
                "%,d read%s %,d loaded".formatted(counts.read(), counts.addUp() ? " =" : ",", counts.loaded()));
        String joint = counts.addUp() ? " + " : ", ";
        text.append(joint).append("%,d rejected".formatted(counts.rejected()));
        if (counts.superseded() > 0) {
            text.append(joint).append("%,d superseded".formatted(counts.superseded()));
        }
        if (counts.filtered() > 0) {
            text.append(joint).append("%,d filtered".formatted(counts.filtered()));
        }
        if (counts.read() > 0 || report.failure() == null) {
            row("Records", text.toString());
        }
        if (report.skippedLines() > 0) {
            row("Skipped", Plural.of(report.skippedLines(), "header or title line"));
        }
        if (report.skippedRecords() > 0) {
            row("Skipped", Plural.of(report.skippedRecords(), "record") + " outside --first-row and --last-row");
        }
    }

    private void shares(List<LoadReport.Share> shares) {
        if (shares.size() > MOST_SHARES) {
            var loaded = shares.stream().mapToLong(LoadReport.Share::loaded).summaryStatistics();
            row("Shards", "%d, with %,d to %,d rows each".formatted(shares.size(), loaded.getMin(), loaded.getMax()));
        } else if (shares.size() > 1) {
            shares.forEach(share -> share("Shard", share));
        }
    }

    private void share(String label, LoadReport.Share share) {
        row(label, "%s %s: %s".formatted(share.server(), share.table(), Plural.of(share.loaded(), "row")));
    }

    private void rejects(RejectSummary rejects) {
        if (!rejects.movedAside().isEmpty()) {
            row("Moved", "an earlier load's rejects to " + rejects.movedAside().getFirst());
        }
        rejects.files()
                .forEach(file -> row(file.equals(rejects.files().getLast()) ? "Reasons" : "Rejects", file.toString()));
        examples(rejects.first());
    }

    private void examples(List<RejectSummary.Example> examples) {
        for (RejectSummary.Example example : examples) {
            Rejection rejection = example.rejection();
            String column = rejection.column().isEmpty() ? "" : "column \"" + rejection.column() + "\": ";
            lines.add("%s:%d: %s%s [%s]\n  %s"
                    .formatted(
                            example.source(),
                            rejection.origin().line(),
                            column,
                            rejection.problem(),
                            rejection.code(),
                            rejection.code().cure()));
        }
    }

    private void row(String label, String text) {
        lines.add("  %-9s %s".formatted(label, text));
    }
}
