package io.jdwload.cli;

import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.report.DryRunReport;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.coordinator.report.Progress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Shows a load: progress and errors on standard error, the summary on standard output.
final class LoadDisplay implements LoadListener {
    private final Terminal terminal;
    private final LoadPlan plan;
    private final @Nullable ReportFile reportFile;
    private final ProgressLine progressLine;
    private String lastNotice = "";

    LoadDisplay(Terminal terminal, LoadPlan plan, @Nullable ReportFile reportFile) {
        this.terminal = terminal;
        this.plan = plan;
        this.reportFile = reportFile;
        progressLine = new ProgressLine(terminal);
    }

    @Override
    public void notice(String message) {
        if (!message.equals(lastNotice)) {
            lastNotice = message;
            progressLine.note(message);
        }
    }

    @Override
    public void created(String ddl) {
        progressLine.clear();
        terminal.print(ddl);
    }

    @Override
    public void progress(Progress progress) {
        progressLine.show(progress);
    }

    @Override
    public void finished(LoadReport report) {
        progressLine.clear();
        Optional<NextStep> next = NextStep.after(report, plan);
        // The file comes first: if it cannot be written, the load stays unfinished and its rerun writes it.
        if (reportFile != null) {
            reportFile.write(report, next);
        }
        if (report.failure() != null) {
            terminal.error(report.failure().getMessage());
        }
        if (report.id() != null || report.committed() != LoadReport.Committed.NONE) {
            terminal.print(Summary.of(report, next));
        } else {
            terminal.err().println("Nothing was committed.");
        }
    }

    void finished(DryRunReport report) {
        progressLine.clear();
        if (reportFile != null) {
            reportFile.write(report);
        }
        terminal.print(Summary.of(report));
        report.obstacles().forEach(obstacle -> terminal.error(obstacle.getMessage()));
    }
}
