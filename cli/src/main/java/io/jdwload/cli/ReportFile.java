package io.jdwload.cli;

import com.google.gson.GsonBuilder;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.coordinator.report.DryRunReport;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Failure;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A load's report, for programs.
record ReportFile(Path file) {
    /// Empties the file before the load, so that neither a bad path nor an old report can surprise anyone afterwards.
    static ReportFile reserve(Path file) {
        try {
            Files.writeString(file, "");
            return new ReportFile(file);
        } catch (IOException e) {
            throw Failure.ofFile(Failure.Kind.WRONG_CALL, "write the report " + file, e);
        }
    }

    void write(LoadReport report, Optional<NextStep> next) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("id", report.id());
        json.put("table", report.table());
        json.put("mode", report.mode().toString());
        json.put("exitCode", ExitCode.of(report));
        json.put("error", report.failure() == null ? null : report.failure().getMessage());
        json.put("committed", report.committed().name().toLowerCase(Locale.ROOT));
        json.put("nextCommand", next.map(NextStep::command).orElse(null));
        json.put("records", report.counts());
        json.put("skippedLines", report.skippedLines());
        json.put("skippedRecords", report.skippedRecords());
        json.put("inputBytes", report.inputBytes());
        json.put("seconds", report.elapsed().toMillis() / 1e3);
        json.put("distributions", report.shares().stream().map(Share::of).toList());
        json.put(
                "rejectFiles",
                report.rejects().files().stream().map(Path::toString).toList());
        json.put(
                "firstRejects",
                report.rejects().first().stream().map(Example::of).toList());
        json.put("details", report.details());
        write(json, Failure.Kind.UNSETTLED, " (run the load again to finish it)");
    }

    void write(DryRunReport report) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("dryRun", true);
        json.put("table", report.table());
        json.put("mode", report.mode().toString());
        json.put("exitCode", ExitCode.of(report));
        json.put(
                "obstacles",
                report.obstacles().stream().map(Failure::getMessage).toList());
        json.put("ddl", report.ddl());
        DryRunReport.Forecast forecast = report.forecast();
        if (forecast != null) {
            json.put("records", new TreeMap<>(Map.of("read", forecast.records(), "rejected", forecast.rejected())));
            json.put("distributions", forecast.shares().stream().map(Share::of).toList());
            json.put(
                    "firstRejects",
                    forecast.firstRejects().stream().map(Example::of).toList());
        }
        json.put("details", report.details());
        write(json, Failure.Kind.FAILED, "");
    }

    private void write(Map<String, @Nullable Object> json, Failure.Kind ifUnwritable, String cure) {
        try {
            Files.writeString(
                    file,
                    new GsonBuilder()
                                    .setPrettyPrinting()
                                    .serializeNulls()
                                    .disableHtmlEscaping()
                                    .create()
                                    .toJson(json) + "\n");
        } catch (IOException e) {
            throw Failure.ofFile(ifUnwritable, "write the report " + file + cure, e);
        }
    }

    record Share(String server, String table, long loaded) {
        static Share of(LoadReport.Share share) {
            return new Share(share.server().toString(), share.table().toString(), share.loaded());
        }
    }

    record Example(String source, long line, String column, RejectCode code, String message) {
        static Example of(RejectSummary.Example example) {
            Rejection rejection = example.rejection();
            return new Example(
                    example.source(),
                    rejection.origin().line(),
                    rejection.column(),
                    rejection.code(),
                    rejection.problem());
        }
    }
}
