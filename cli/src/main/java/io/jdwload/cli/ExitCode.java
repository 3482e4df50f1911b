package io.jdwload.cli;

import io.jdwload.coordinator.report.DryRunReport;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Failure;

/// What the command's exit status means.
final class ExitCode {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_CALL = 2;
    static final int TOO_MANY_REJECTS = 3;
    static final int UNSETTLED = 4;

    private ExitCode() {}

    static int of(LoadReport report) {
        if (report.failure() == null) {
            return DONE;
        }
        return report.committed() == LoadReport.Committed.UNKNOWN ? UNSETTLED : of(report.failure());
    }

    /// A load would stop at the first obstacle.
    static int of(DryRunReport report) {
        return report.obstacles().isEmpty() ? DONE : of(report.obstacles().getFirst());
    }

    static int of(Failure failure) {
        return switch (failure.kind()) {
            case WRONG_CALL -> WRONG_CALL;
            case FAILED, TRANSIENT, ROW_REFUSED, CANNOT_RESUME -> FAILED;
            case TOO_MANY_REJECTS -> TOO_MANY_REJECTS;
            case INTERRUPTED, TAKEN_OVER, UNSETTLED -> UNSETTLED;
        };
    }
}
