package io.jdwload.cli;

import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// What to do after a load has failed.
record NextStep(String advice, String command) {
    static Optional<NextStep> after(LoadReport report, LoadPlan plan) {
        if (report.failure() == null) {
            return Optional.empty();
        }
        String again = Arguments.command(plan.arguments());
        if (report.committed() == LoadReport.Committed.NONE) {
            return Optional.of(new NextStep("Once the cause is gone, run it again", again));
        }
        if (!report.hasLedger()) {
            return Optional.of(new NextStep(
                    "With no ledger it cannot resume. Look at the table, remove its rows, then run", again));
        }
        if (report.failure().kind() == Failure.Kind.TAKEN_OVER) {
            List<String> status = new ArrayList<>(List.of("status"));
            status.addAll(Arguments.login(plan.logins().control()));
            return Optional.of(
                    new NextStep("Before running it again, see whether it has finished", Arguments.command(status)));
        }
        if (report.failure().kind() == Failure.Kind.CANNOT_RESUME) {
            List<String> abandon = new ArrayList<>(List.of("abandon", String.valueOf(report.id())));
            abandon.addAll(Arguments.login(plan.logins().control()));
            return Optional.of(
                    new NextStep("To forget the unfinished load, keeping its rows", Arguments.command(abandon)));
        }
        return Optional.of(new NextStep("Run it again to finish; no row will be loaded twice", again));
    }
}
