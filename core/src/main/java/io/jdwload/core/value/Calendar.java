package io.jdwload.core.value;

import java.time.Year;

/// PostgreSQL's calendar: Gregorian all the way back, with days and microseconds counted from 2000-01-01.
///
/// Years are astronomical, so 1 BC is year 0.
final class Calendar {
    static final long MICROS_PER_SECOND = 1_000_000;
    static final int SECONDS_PER_HOUR = 3_600;
    static final int SECONDS_PER_DAY = 86_400;
    static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
    static final int FRACTION_DIGITS = 6;

    /// After 400 years, dates and their weekdays repeat.
    static final int DAYS_PER_CYCLE = 146_097;

    /// 1970-01-01.
    static final int UNIX_EPOCH_DAY = -10_957;

    /// 4714-11-24 BC, which is Julian day 0.
    static final int FIRST_DAY = -2_451_545;

    /// 5874898-01-01, the first day that is not a `date`.
    static final int END_OF_DATES = 2_145_031_949;

    /// 294277-01-01, the first day that has no `timestamp`.
    static final int END_OF_TIMESTAMPS = 106_751_983;

    private static final int[] MONTH_LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int[] DAYS_SINCE_MARCH = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};
    /// The days from 0000-03-01 to 2000-01-01.
    private static final int DAYS_SINCE_YEAR_ZERO = 730_425;

    private Calendar() {}

    static boolean exists(int year, int month, int day) {
        return month >= 1
                && month <= 12
                && day >= 1
                && (day <= MONTH_LENGTHS[month] || (month == 2 && day == 29 && Year.isLeap(year)));
    }

    /// The number of a day that [#exists]. Counting years from March puts each leap day at the end of one.
    static long dayOf(int year, int month, int day) {
        int years = year + ((month - 3) >> 31);
        int centuries = Math.floorDiv(years, 100);
        return 365L * years
                + (years >> 2)
                - centuries
                + (centuries >> 2)
                + DAYS_SINCE_MARCH[month]
                + day
                - 1
                - DAYS_SINCE_YEAR_ZERO;
    }

    static int yearOf(long day) {
        int estimate = (int) (2000 + Math.floorDiv(day * 400, DAYS_PER_CYCLE));
        return day < dayOf(estimate, 1, 1) ? estimate - 1 : day < dayOf(estimate + 1, 1, 1) ? estimate : estimate + 1;
    }

    static int monthOf(long day, int year) {
        int month = 12;
        while (day < dayOf(year, month, 1)) {
            month--;
        }
        return month;
    }

    static long secondsOf(int hours, int minutes, int seconds) {
        return (hours * 60L + minutes) * 60 + seconds;
    }
}
