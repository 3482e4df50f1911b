package io.jdwload.core.input;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/// A set of input positions, kept as the fewest spans that cover it.
public final class Spans {
    private final NavigableMap<Long, Long> endByStart = new TreeMap<>();

    public void add(Span span) {
        if (span.isEmpty()) {
            return;
        }
        Map.Entry<Long, Long> before = endByStart.floorEntry(span.start());
        long start = before != null && before.getValue() >= span.start() ? before.getKey() : span.start();
        NavigableMap<Long, Long> absorbed = endByStart.subMap(start, true, span.end(), true);
        long end = absorbed.isEmpty()
                ? span.end()
                : Math.max(span.end(), absorbed.lastEntry().getValue());
        absorbed.clear();
        endByStart.put(start, end);
    }

    public boolean contains(long position) {
        Map.Entry<Long, Long> before = endByStart.floorEntry(position);
        return before != null && position < before.getValue();
    }

    /// The first position after this one at which [#contains] changes, or [Long#MAX_VALUE].
    public long edgeAfter(long position) {
        Map.Entry<Long, Long> before = endByStart.floorEntry(position);
        if (before != null && position < before.getValue()) {
            return before.getValue();
        }
        return requireNonNullElse(endByStart.higherKey(position), Long.MAX_VALUE);
    }

    public List<Span> toList() {
        return endByStart.entrySet().stream()
                .map(entry -> new Span(entry.getKey(), entry.getValue()))
                .toList();
    }
}
