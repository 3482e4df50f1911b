package io.jdwload.core.value;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Asks each question once, however many columns and threads have it.
final class RememberedZones implements ZoneSource {
    /// Input can make up names without end.
    private static final int MOST_ANSWERS = 50_000;

    private record Question(String zone, int span) {}

    private final ZoneSource source;
    private final Map<Question, Map<Integer, Integer>> answers = new ConcurrentHashMap<>();

    RememberedZones(ZoneSource source) {
        this.source = source;
    }

    @Override
    public Map<Integer, Integer> offsets(String zone, int span) {
        if (answers.size() >= MOST_ANSWERS) {
            answers.clear();
        }
        return answers.computeIfAbsent(new Question(zone, span), _ -> source.offsets(zone, span));
    }
}
