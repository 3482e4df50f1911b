package io.jdwload.core.value;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Collects the zone that one value names. A method that returns false has found that the text is not valid.
final class ZoneField {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final int MOST_OFFSET_HOURS = 15;

    /// POSIX zones can be made up without end, so only this many names are remembered.
    private static final int MOST_REMEMBERED_ZONES = 1_000;

    private final @Nullable Zone defaultZone;
    private final Lookup<Integer> offsetsToday = new Lookup<>();
    private final Lookup<Abbreviation> abbreviations = new Lookup<>();
    private final Lookup<Zone> zones = new Lookup<>();
    private boolean set;
    private int offset;
    private @Nullable Zone zone;
    private @Nullable Abbreviation abbreviation;

    ZoneField(Map<String, Integer> zoneAbbreviations, @Nullable Zone defaultZone) {
        this.defaultZone = defaultZone;
        offsetsToday.put("z", 0);
        zoneAbbreviations.forEach((name, seconds) -> offsetsToday.put(name.toLowerCase(Locale.ROOT), seconds));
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
        abbreviation = null;
    }

    boolean isSet() {
        return set;
    }

    /// Whether the word `DST` can add an hour to this zone.
    boolean isPlainOffset() {
        return set && zone == null && (abbreviation == null || abbreviation.isFixed());
    }

    boolean needsDate() {
        return zone != null && !zone.isFixed();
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
        return offsetsToday.get(token) != null;
    }

    boolean readAbbreviation(Cursor token) {
        abbreviation = abbreviations.get(token);
        if (abbreviation == null) {
            abbreviation = new Abbreviation(
                    token.rest().toUpperCase(Locale.ROOT), requireNonNull(offsetsToday.get(token)), defaultZone);
            abbreviations.put(token.rest(), abbreviation);
        }
        return setOffset(0);
    }

    boolean readName(Cursor token) {
        zone = zones.get(token);
        if (zone == null) {
            zone = Zones.find(token.rest());
            if (zone != null && zones.size() < MOST_REMEMBERED_ZONES) {
                zones.put(token.rest(), zone);
            }
        }
        return zone != null && setOffset(0);
    }

    /// Seconds east at a local time, or [#NO_OFFSET] if servers would disagree about it.
    int offsetAt(long localSeconds) {
        if (abbreviation == null) {
            return zone == null ? offset : zone.offsetAt(localSeconds);
        }
        return abbreviation.isInDoubt(localSeconds) ? NO_OFFSET : offset + abbreviation.offsetAt(localSeconds);
    }
}
