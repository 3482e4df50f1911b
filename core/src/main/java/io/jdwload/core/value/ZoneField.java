package io.jdwload.core.value;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Collects the zone that one value names. A method that returns false has found that the text is not valid.
final class ZoneField {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final int MOST_OFFSET_HOURS = 15;

    /// Input can make up names without end.
    private static final int MOST_REMEMBERED_NAMES = 1_000;

    private final ZoneSource source;
    private final Lookup<String> abbreviations = new Lookup<>();
    private final Lookup<Zone> names = new Lookup<>();
    private boolean set;
    private int offset;
    private @Nullable Zone zone;
    private boolean abbreviated;

    ZoneField(ValueRules rules) {
        source = rules.zones();
        for (String abbreviation : rules.zoneAbbreviations()) {
            abbreviations.put(abbreviation.toLowerCase(Locale.ROOT), abbreviation);
        }
    }

    /// Reads all of `+h`, `+hhmm`, `+h:m` or `+h:m:s` as seconds east, or returns [#NO_OFFSET].
    static int readOffset(Cursor token) {
        int sign = token.skip('+') ? 1 : token.skip('-') ? -1 : 0;
        int digits = token.digitsAhead();
        int hours = token.readNumber(digits);
        int minutes = 0;
        int seconds = 0;
        if (token.skip(':')) {
            minutes = token.readNumber();
            seconds = token.skip(':') ? token.readNumber() : 0;
        } else if (digits > 2) {
            minutes = hours % 100;
            hours /= 100;
        }
        boolean valid = sign != 0 && token.atEnd() && hours <= MOST_OFFSET_HOURS && minutes <= 59 && seconds <= 59;
        return valid ? sign * (int) Calendar.secondsOf(hours, minutes, seconds) : NO_OFFSET;
    }

    void reset() {
        set = false;
        offset = 0;
        zone = null;
        abbreviated = false;
    }

    boolean isSet() {
        return set;
    }

    boolean exists() {
        return zone == null || abbreviated || zone.exists();
    }

    boolean takesDaylightSaving() {
        return zone == null ? set : zone.takesDaylightSaving();
    }

    boolean needsDate() {
        return zone != null && !abbreviated && !zone.isFixed();
    }

    boolean setOffset(int seconds) {
        offset = seconds;
        boolean fresh = !set;
        set = true;
        return fresh && seconds != NO_OFFSET;
    }

    void addDaylightSaving() {
        offset += Calendar.SECONDS_PER_HOUR;
    }

    boolean isAbbreviation(Cursor token) {
        return token.restIs("z") || abbreviations.get(token) != null;
    }

    boolean readAbbreviation(Cursor token) {
        abbreviated = true;
        return token.restIs("z") ? setOffset(0) : readName(token);
    }

    /// Takes any name, so that stray words cost no question to the server. [#exists] has the verdict.
    boolean readName(Cursor token) {
        zone = names.get(token);
        if (zone == null) {
            if (names.size() == MOST_REMEMBERED_NAMES) {
                names.clear();
            }
            zone = new Zone(token.rest(), source);
            names.put(token.rest(), zone);
        }
        return setOffset(0);
    }

    /// Seconds east at a local time.
    int offsetAt(long localSeconds) {
        return zone == null ? offset : offset + zone.offsetAt(localSeconds);
    }
}
