package io.jdwload.core.value;

import static io.jdwload.core.value.ZoneSource.SPAN_SECONDS;

import io.jdwload.core.Failure;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The offsets of one zone, fetched as they are needed and then looked up without allocating. For one thread at a time.
final class Zone {
    // No zone's history begins before 1800, and none is foretold beyond 2200. Outside those years a zone has at most
    // yearly rules, which repeat with the calendar, so one cycle on each side stands for all the others.
    private static final long CYCLE_SECONDS = (long) Calendar.DAYS_PER_CYCLE * Calendar.SECONDS_PER_DAY;
    private static final long EARLY_CYCLE = Calendar.dayOf(1400, 1, 1) * Calendar.SECONDS_PER_DAY;
    private static final long LATE_CYCLE = Calendar.dayOf(2200, 1, 1) * Calendar.SECONDS_PER_DAY;
    private static final int FIRST_SPAN = spanOf(EARLY_CYCLE);
    private static final int LAST_SPAN = spanOf(LATE_CYCLE + CYCLE_SECONDS);

    private static final Set<String> NAMES_OF_UTC = Set.of("UTC", "Etc/UTC", "GMT", "Etc/GMT");

    private final String name;
    private final ZoneSource source;
    private final @Nullable Span[] spans = new Span[LAST_SPAN - FIRST_SPAN + 1];
    private @Nullable Zone withDaylightSaving;

    /// @param name as a value spells it
    Zone(String name, ZoneSource source) {
        this.name = name;
        this.source = source;
    }

    /// The zone of timestamps that name none.
    static Zone defaultOf(ValueRules rules) {
        return new Zone("", NAMES_OF_UTC.contains(rules.timeZone()) ? (_, _) -> Map.of(0, 0) : rules.zones());
    }

    boolean exists() {
        return span(0).offsets.length > 0;
    }

    /// Seconds east of UTC at a local time, given in seconds since 2000-01-01.
    int offsetAt(long localSeconds) {
        long time = localSeconds;
        if (time < EARLY_CYCLE || time >= LATE_CYCLE) {
            long cycle = time < EARLY_CYCLE ? EARLY_CYCLE : LATE_CYCLE;
            time = cycle + Math.floorMod(time - cycle, CYCLE_SECONDS);
        }
        Span span = span(spanOf(time));
        if (span.offsets.length == 0) {
            throw Failure.failed(
                    "The control server does not know the load's time zone. Name another with --timezone.");
        }
        int found = Arrays.binarySearch(span.starts, Math.floorMod(time, SPAN_SECONDS));
        return span.offsets[found >= 0 ? found : -found - 2];
    }

    /// A place has left its local mean time behind, and a zone with yearly rules changes in every span.
    boolean isFixed() {
        return span(0).offsets.length == 1 && offsetAt(0) == offsetAt(EARLY_CYCLE);
    }

    /// Whether the word `DST` may go with this zone.
    boolean takesDaylightSaving() {
        if (withDaylightSaving == null) {
            withDaylightSaving = new Zone(name + " dst", source);
        }
        return withDaylightSaving.exists();
    }

    private Span span(int number) {
        Span span = spans[number - FIRST_SPAN];
        if (span == null) {
            span = new Span(source.offsets(name, number));
            spans[number - FIRST_SPAN] = span;
        }
        return span;
    }

    private static int spanOf(long localSeconds) {
        return (int) Math.floorDiv(localSeconds, SPAN_SECONDS);
    }

    private static final class Span {
        final int[] starts;
        final int[] offsets;

        Span(Map<Integer, Integer> offsetsByStart) {
            Map<Integer, Integer> sorted = new TreeMap<>(offsetsByStart);
            starts = sorted.keySet().stream().mapToInt(Integer::intValue).toArray();
            offsets = sorted.values().stream().mapToInt(Integer::intValue).toArray();
        }
    }
}
