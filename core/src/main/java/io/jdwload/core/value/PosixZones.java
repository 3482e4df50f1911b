package io.jdwload.core.value;

import static java.util.Objects.requireNonNullElse;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Year;
import java.time.temporal.TemporalAdjusters;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Builds zones from POSIX descriptions such as `utc+3` and `cet-1cest,m3.5.0,m10.5.0/3`, whose offsets count
/// westwards.
final class PosixZones {
    /// Hours up to 167, then perhaps minutes and seconds.
    private static final String TIME =
            "[+-]?0*(?:16[0-7]|1[0-5]\\d|\\d\\d?)(?::0*[0-5]?\\d(?::0*(?:60|[0-5]?\\d))?)?(?![\\d:])";

    private static final String NAME = "(?:<[^>]*>|[^<\\d,+-][^\\d,+-]*+)";
    private static final String DAY = "m(?:1[0-2]|0?[1-9])\\.[1-5]\\.[0-6]|j?(?:36[0-5]|3[0-5]\\d|[0-2]?\\d?\\d)";
    private static final Pattern DESCRIPTION = Pattern.compile(NAME + "?(?<standard>" + TIME + ")"
            + "(?:(?<saves>" + NAME + ")(?<summer>" + TIME + ")?"
            + "(?:,(?<startDay>" + DAY + ")(?:/(?<startTime>" + TIME + "))?,(?<endDay>" + DAY + ")(?:/(?<endTime>"
            + TIME + "))?)?)?");

    // Without rules of its own, a zone has those of the United States.
    private static final String USUAL_START_DAY = "m3.2.0";
    private static final String USUAL_END_DAY = "m11.1.0";
    private static final String USUAL_TIME = "2";

    private PosixZones() {}

    static @Nullable Zone parse(String lowerCase) {
        Matcher parts = DESCRIPTION.matcher(lowerCase);
        if (!parts.matches()) {
            return null;
        }
        int standard = -seconds(parts.group("standard"));
        if (parts.group("saves") == null) {
            return Zone.fixed(standard);
        }
        int summer =
                parts.group("summer") == null ? standard + Calendar.SECONDS_PER_HOUR : -seconds(parts.group("summer"));
        String startDay = requireNonNullElse(parts.group("startDay"), USUAL_START_DAY);
        String endDay = requireNonNullElse(parts.group("endDay"), USUAL_END_DAY);
        int startTime = seconds(requireNonNullElse(parts.group("startTime"), USUAL_TIME));
        int endTime = seconds(requireNonNullElse(parts.group("endTime"), USUAL_TIME));
        NavigableMap<Long, Integer> changes = new TreeMap<>();
        for (int year = Zone.FIRST_CYCLE_YEAR - 1; year <= Zone.END_CYCLE_YEAR; year++) {
            changes.put(day(startDay, year) * Calendar.SECONDS_PER_DAY + startTime - standard, summer);
            changes.put(day(endDay, year) * Calendar.SECONDS_PER_DAY + endTime - summer, standard);
        }
        return new Zone(standard, changes, false);
    }

    private static int seconds(String time) {
        String[] parts = (time + ":0:0").split(":", -1);
        int seconds = (int) Calendar.secondsOf(
                Math.abs(Integer.parseInt(parts[0])), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        return time.startsWith("-") ? -seconds : seconds;
    }

    /// `m` month `.` week `.` weekday, where week 5 is the last; `j` and a day from 1 that never counts February 29; or
    /// a
    /// day from 0 that does.
    private static long day(String rule, int year) {
        long newYear = Calendar.dayOf(year, 1, 1);
        if (rule.startsWith("m")) {
            String[] parts = rule.substring(1).split("\\.", -1);
            int week = Integer.parseInt(parts[1]);
            DayOfWeek weekday = DayOfWeek.SUNDAY.plus(Integer.parseInt(parts[2]));
            LocalDate date = LocalDate.of(year, Integer.parseInt(parts[0]), 1)
                    .with(TemporalAdjusters.dayOfWeekInMonth(week == 5 ? -1 : week, weekday));
            return newYear + date.getDayOfYear() - 1;
        }
        if (rule.startsWith("j")) {
            int day = Integer.parseInt(rule.substring(1));
            return newYear + day - (Year.isLeap(year) && day >= 60 ? 0 : 1);
        }
        return newYear + Integer.parseInt(rule);
    }
}
