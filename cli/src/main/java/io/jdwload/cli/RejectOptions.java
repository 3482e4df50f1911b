package io.jdwload.cli;

import io.jdwload.coordinator.plan.Checks;
import io.jdwload.coordinator.rejects.RejectLimit;
import io.jdwload.core.Failure;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Where rejects go, and what a load must meet before it commits.
final class RejectOptions {
    private static final long DEFAULT_SAMPLE_RECORDS = 100_000;
    private static final BigDecimal ALL_PERCENT = BigDecimal.valueOf(100);

    private enum Unit {
        VALUE,
        PERCENTAGE
    }

    @Option(
            names = {"-R", "--reject-file"},
            paramLabel = "FILE",
            description =
                    "Gets rejected records byte for byte, and FILE.reason says why. Default: the first input's name plus .bad, in the working directory.")
    private @Nullable Path rejectFile;

    @Option(
            names = {"-rt", "--reject-type"},
            paramLabel = "UNIT",
            description = "What -rv counts: value (default) or percentage.")
    private Unit unit = Unit.VALUE;

    @Option(
            names = {"-rv", "--reject-value"},
            paramLabel = "N",
            description = "The rejects to tolerate. Default: 0.")
    private BigDecimal most = BigDecimal.ZERO;

    @Option(
            names = {"-rs", "--reject-sample"},
            paramLabel = "ROWS",
            description = "Records between checks of the percentage. Default: ${DEFAULT-VALUE}.")
    private long sampleRecords = DEFAULT_SAMPLE_RECORDS;

    @Option(names = "--allow-empty", description = "Let a reload empty the table.")
    private boolean allowEmpty;

    @Option(
            names = "--expect-rows",
            paramLabel = "N",
            description = "Fail, before the last commit, unless the input holds exactly N records.")
    private @Nullable Long expectedRecords;

    @Nullable
    Path rejectFile() {
        return rejectFile;
    }

    Checks checks() {
        if (expectedRecords != null && expectedRecords < 0) {
            throw Failure.wrongCall("--expect-rows cannot be negative.");
        }
        return new Checks(
                limit(), allowEmpty, expectedRecords == null ? OptionalLong.empty() : OptionalLong.of(expectedRecords));
    }

    private RejectLimit limit() {
        if (most.signum() < 0 || sampleRecords < 1) {
            throw Failure.wrongCall("-rv must be at least 0, and -rs at least 1.");
        }
        if (unit == Unit.PERCENTAGE) {
            if (most.compareTo(ALL_PERCENT) > 0) {
                throw Failure.wrongCall("With -rt percentage, -rv is at most 100.");
            }
            return new RejectLimit.Percentage(most, sampleRecords);
        }
        try {
            return new RejectLimit.Count(most.longValueExact());
        } catch (ArithmeticException _) {
            throw Failure.wrongCall(
                    "-rv " + most + " is not a number of rows. For a share of them, add -rt percentage.");
        }
    }
}
