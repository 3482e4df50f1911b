package io.jdwload.coordinator.report;

/// Counts things in words.
public final class Plural {
    private Plural() {}

    /// `1 row`, `2,000 rows`.
    public static String of(long count, String noun) {
        return "%,d %s%s".formatted(count, noun, count == 1 ? "" : "s");
    }
}
