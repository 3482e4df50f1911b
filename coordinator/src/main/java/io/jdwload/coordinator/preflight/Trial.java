package io.jdwload.coordinator.preflight;

import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.rejects.RejectMeter;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.coordinator.report.DryRunReport.Cause;
import io.jdwload.coordinator.report.DryRunReport.Forecast;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Failure;
import io.jdwload.core.Objections;
import io.jdwload.core.convert.ChunkConverter;
import io.jdwload.core.convert.Rejected;
import io.jdwload.core.input.Position;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.value.ValueRules;
import io.jdwload.sources.Input;
import io.jdwload.sources.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds what a load would make of its whole input, short of what only a server can tell.
public final class Trial {
    private final Preflight preflight;
    private final Input input;
    private final RejectMeter meter;
    private final long[] rowsByDistribution;
    private final Map<Cause, Long> rejectsByCause = new LinkedHashMap<>();
    private final List<RejectSummary.Example> firstRejects = new ArrayList<>();
    private long records;
    private long rejected;
    private @Nullable Failure brokenRate;

    private Trial(Preflight preflight, Input input, int distributionCount) {
        this.preflight = preflight;
        this.input = input;
        meter = new RejectMeter(preflight.plan().checks().rejectLimit(), 0);
        rowsByDistribution = new long[distributionCount];
    }

    /// Converts all of the input, and objects if the load would fail its checks.
    public static Forecast run(
            Preflight preflight,
            Input input,
            List<Column> columns,
            ValueRules rules,
            Routing routing,
            List<Distribution> distributions) {
        Trial trial = new Trial(preflight, input, distributions.size());
        Supplier<ChunkConverter> converters =
                () -> new ChunkConverter(columns, rules, routing, distributions.size(), false);
        try (Conversions conversions = new Conversions(preflight, input, converters, () -> _ -> {})) {
            for (var chunk = conversions.next(); chunk.isPresent(); chunk = conversions.next()) {
                trial.add(chunk.get());
            }
        }
        trial.checkWhole();
        return trial.forecast(distributions);
    }

    private Forecast forecast(List<Distribution> distributions) {
        List<LoadReport.Share> shares = IntStream.range(0, distributions.size())
                .mapToObj(index -> new LoadReport.Share(
                        distributions.get(index).login().address(),
                        distributions.get(index).table(),
                        rowsByDistribution[index]))
                .toList();
        return new Forecast(records, rejected, shares, rejectsByCause, firstRejects);
    }

    private void add(Conversions.Converted chunk) {
        for (Rejected reject : chunk.rejected()) {
            pass(records + reject.recordIndex());
            add(reject.rejection());
        }
        records += chunk.records();
        pass(records);
        Arrays.setAll(
                rowsByDistribution,
                index -> rowsByDistribution[index] + chunk.rowsByDistribution().get(index));
    }

    private void add(Rejection rejection) {
        rejected++;
        rejectsByCause.merge(new Cause(rejection.code(), rejection.column()), 1L, Long::sum);
        if (firstRejects.size() < RejectSummary.EXAMPLES) {
            Source source =
                    input.sources().get(Position.source(rejection.origin().position()));
            firstRejects.add(new RejectSummary.Example(source.name(), rejection));
        }
    }

    /// A load would stop where the rate is first too high. Reading goes on here, to count all the rejects.
    private void pass(long passed) {
        try {
            if (brokenRate == null) {
                meter.pass(rejected, passed);
            }
        } catch (Failure tooMany) {
            brokenRate = tooMany;
        }
    }

    private void checkWhole() {
        LoadPlan plan = preflight.plan();
        Objections objections = preflight.objections();
        if (objections.check(() -> meter.checkRate(rejected, records)) && brokenRate != null) {
            objections.raise(brokenRate);
        }
        objections.check(() ->
                plan.checks().checkWhole(plan.table().toString(), plan.writing().mode(), records, records - rejected));
    }
}
