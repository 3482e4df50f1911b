package io.jdwload.core.value;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Locale;

/// A word with a meaning in dates and times.
///
/// @param value what the role says of it
record DateTimeWord(Role role, int value) {
    enum Role {
        /// The value is 1 for January.
        MONTH,
        WEEKDAY,
        /// The value is the hours added.
        AM_PM,
        /// The value is 1 for BC.
        ERA,
        DAYLIGHT_SAVING,
        /// The `T` of ISO 8601.
        TIME_LABEL,
        JULIAN_LABEL,
        /// The value is the sign.
        INFINITY,
        EPOCH,
        MIDNIGHT_UTC,
        /// Its meaning depends on when it is read.
        RELATIVE,
        FILLER,
        /// Not valid in a date, but no name for a zone either.
        RESERVED
    }

    static Lookup<DateTimeWord> newLookup() {
        Lookup<DateTimeWord> words = new Lookup<>();
        for (Month month : Month.values()) {
            add(words, Role.MONTH, month.getValue(), month.name(), month.name().substring(0, 3));
        }
        for (DayOfWeek day : DayOfWeek.values()) {
            add(words, Role.WEEKDAY, 0, day.name(), day.name().substring(0, 3));
        }
        add(words, Role.MONTH, 9, "sept");
        add(words, Role.WEEKDAY, 0, "tues", "weds", "thur", "thurs");
        add(words, Role.AM_PM, 0, "am");
        add(words, Role.AM_PM, 12, "pm");
        add(words, Role.ERA, 0, "ad");
        add(words, Role.ERA, 1, "bc");
        add(words, Role.DAYLIGHT_SAVING, 0, "dst");
        add(words, Role.TIME_LABEL, 0, "t");
        add(words, Role.JULIAN_LABEL, 0, "j", "jd", "julian");
        add(words, Role.INFINITY, 1, "infinity", "+infinity");
        add(words, Role.INFINITY, -1, "-infinity");
        add(words, Role.EPOCH, 0, "epoch");
        add(words, Role.MIDNIGHT_UTC, 0, "allballs");
        add(words, Role.RELATIVE, 0, "now", "today", "tomorrow", "yesterday");
        add(words, Role.FILLER, 0, "at", "on");
        add(words, Role.RESERVED, 0, "y", "m", "d", "h", "mm", "s", "dow", "doy", "isodow", "isoyear");
        return words;
    }

    private static void add(Lookup<DateTimeWord> words, Role role, int value, String... spellings) {
        for (String spelling : spellings) {
            words.put(spelling.toLowerCase(Locale.ROOT), new DateTimeWord(role, value));
        }
    }
}
