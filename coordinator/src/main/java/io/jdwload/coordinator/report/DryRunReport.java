package io.jdwload.coordinator.report;

import io.jdwload.coordinator.plan.Mode;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.core.Failure;
import io.jdwload.core.reject.RejectCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a dry run found.
///
/// @param ddl what would make the table; empty if it exists
/// @param details how the input would be read and the table written, by topic
/// @param forecast null if the input could not be converted to its end
/// @param obstacles all that would stop the load, each with its cure
public record DryRunReport(
        String table,
        Mode mode,
        String ddl,
        Map<String, String> details,
        @Nullable Forecast forecast,
        List<Failure> obstacles) {

    /// @param shares the rows that each distribution would be sent
    /// @param rejectsByCause in the order in which the causes first occur
    public record Forecast(
            long records,
            long rejected,
            List<LoadReport.Share> shares,
            Map<Cause, Long> rejectsByCause,
            List<RejectSummary.Example> firstRejects) {}

    /// @param column empty for the record as a whole
    public record Cause(RejectCode code, String column) {}
}
