package io.jdwload.core.value;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/// The offsets of a time zone, arranged for looking up local times without allocating. Immutable.
final class Zone {
    /// From this year on, every zone only follows its yearly rules, and so repeats with the calendar.
    static final int FIRST_CYCLE_YEAR = 2100;

    /// The changes that a zone is built from must reach this year.
    static final int END_CYCLE_YEAR = FIRST_CYCLE_YEAR + 400;

    private static final long CYCLE_START = Calendar.dayOf(FIRST_CYCLE_YEAR, 1, 1) * Calendar.SECONDS_PER_DAY;
    private static final long CYCLE_SECONDS = (long) Calendar.DAYS_PER_CYCLE * Calendar.SECONDS_PER_DAY;

    /// The local time at which each offset but the first takes over.
    private final long[] starts;

    private final int[] offsets;
    private final int[] distinctOffsets;
    private final boolean hasHistory;

    /// @param changes each new offset by its instant, in seconds since 2000-01-01 UTC
    /// @param hasHistory false if the yearly rules have always held
    Zone(int firstOffset, NavigableMap<Long, Integer> changes, boolean hasHistory) {
        // PostgreSQL reads a skipped local time with the offset before the change, and a repeated one with the offset
        // after it. Both follow from dating each change by the clock as it reads afterwards.
        this.starts = changes.entrySet().stream()
                .mapToLong(change -> change.getKey() + change.getValue())
                .toArray();
        this.offsets = IntStream.concat(
                        IntStream.of(firstOffset), changes.values().stream().mapToInt(offset -> offset))
                .toArray();
        this.distinctOffsets = Arrays.stream(offsets).distinct().sorted().toArray();
        this.hasHistory = hasHistory;
    }

    static Zone fixed(int offset) {
        return new Zone(offset, new TreeMap<>(), false);
    }

    /// Seconds east of UTC at a local time, given in seconds since 2000-01-01.
    int offsetAt(long localSeconds) {
        long time = hasHistory && localSeconds < CYCLE_START
                ? localSeconds
                : CYCLE_START + Math.floorMod(localSeconds - CYCLE_START, CYCLE_SECONDS);
        int found = Arrays.binarySearch(starts, time);
        return offsets[found >= 0 ? found + 1 : -found - 1];
    }

    boolean isFixed() {
        return distinctOffsets.length == 1;
    }

    boolean everHad(int offset) {
        return Arrays.binarySearch(distinctOffsets, offset) >= 0;
    }
}
