package io.jdwload.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/// The runs of one scenario's contenders, and the table that compares them with the first.
final class Results {
    private static final String ROW = "%-50s %18s %8s %18s %18s  %s%n";

    private final Map<String, List<Measurement>> runs = new LinkedHashMap<>();
    private final Map<String, String> failures = new HashMap<>();

    Results(List<String> contenders) {
        contenders.forEach(contender -> runs.put(contender, new ArrayList<>()));
    }

    void add(String contender, Measurement run) {
        requireNonNull(runs.get(contender)).add(run);
    }

    /// One failure voids all of the contender's runs.
    void fail(String contender, String reason) {
        requireNonNull(runs.get(contender)).clear();
        failures.put(contender, reason);
    }

    boolean hasFailed(String contender) {
        return failures.containsKey(contender);
    }

    boolean allVerified() {
        return failures.isEmpty();
    }

    String table() {
        var table =
                new StringBuilder(ROW.formatted("", "wall s", "spread", "loader CPU s", "servers' CPU s", "peak MB"));
        runs.forEach((contender, own) -> table.append(
                hasFailed(contender)
                        ? "%-50s FAILED: %s%n".formatted(contender, failures.get(contender))
                        : ROW.formatted(
                                contender,
                                compare(own, Measurement::wallSeconds),
                                spread(own),
                                compare(own, Measurement::loaderCpuSeconds),
                                compare(own, Measurement::serverCpuSeconds),
                                memory(own))));
        return table.toString();
    }

    private String compare(List<Measurement> own, ToDoubleFunction<Measurement> figure) {
        List<Measurement> ours = runs.values().iterator().next();
        double median = median(own, figure);
        boolean comparable = !ours.isEmpty() && median(ours, figure) > 0;
        String ratio = comparable ? String.format(Locale.ROOT, "(%.2fx)", median / median(ours, figure)) : "";
        return String.format(Locale.ROOT, "%.2f %8s", median, ratio);
    }

    private static String spread(List<Measurement> own) {
        var wall = own.stream().mapToDouble(Measurement::wallSeconds).summaryStatistics();
        return Math.round(100 * (wall.getMax() - wall.getMin()) / median(own, Measurement::wallSeconds)) + "%";
    }

    private static String memory(List<Measurement> own) {
        double command =
                own.stream().mapToDouble(Measurement::commandMegabytes).max().orElseThrow();
        // A worker's peak covers its whole life, so the last run has the highest.
        List<Long> workers =
                own.getLast().workerMegabytes().stream().map(Math::round).toList();
        return Math.round(command) + (workers.isEmpty() ? "" : ", workers " + workers);
    }

    private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
