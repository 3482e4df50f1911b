package io.jdwload.sources.format;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.LocalDate;

/// Spells decimals, dates and times as PostgreSQL does, one at a time in a reused buffer. For one thread.
final class Speller {
    static final long NANOS_PER_SECOND = 1_000_000_000;
    static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private static final long SECONDS_PER_DAY = 86_400;

    private char[] text = new char[64];
    private int length;

    Speller decimal(long unscaled, int scale) {
        if (text.length < scale + Long.SIZE) {
            text = new char[scale + Long.SIZE];
        }
        length = 0;
        number(unscaled, scale + 1);
        if (scale > 0) {
            int point = length - scale;
            System.arraycopy(text, point, text, point + 1, scale);
            text[point] = '.';
            length++;
        }
        return this;
    }

    Speller date(long epochDay) {
        length = 0;
        return add(calendarDay(epochDay));
    }

    Speller time(long ticks, long ticksPerSecond, boolean utc) {
        length = 0;
        return clock(ticks, ticksPerSecond, utc);
    }

    /// @param ticks since the start of that day, which may be any number
    Speller timestamp(long epochDay, long ticks, long ticksPerSecond, boolean utc) {
        long ticksPerDay = SECONDS_PER_DAY * ticksPerSecond;
        length = 0;
        String era = calendarDay(epochDay + Math.floorDiv(ticks, ticksPerDay));
        return add(" ").clock(Math.floorMod(ticks, ticksPerDay), ticksPerSecond, utc)
                .add(era);
    }

    void writeNumber(JsonGenerator json) throws IOException {
        json.writeNumber(text, 0, length);
    }

    void writeString(JsonGenerator json) throws IOException {
        json.writeString(text, 0, length);
    }

    /// Returns the era, which comes last in a value.
    private String calendarDay(long epochDay) {
        LocalDate day = LocalDate.ofEpochDay(epochDay);
        int year = day.getYear();
        number(year > 0 ? year : 1 - year, 4)
                .add("-")
                .number(day.getMonthValue(), 2)
                .add("-")
                .number(day.getDayOfMonth(), 2);
        return year > 0 ? "" : " BC";
    }

    private Speller clock(long ticks, long ticksPerSecond, boolean utc) {
        long seconds = Math.floorDiv(ticks, ticksPerSecond);
        long nanos = Math.floorMod(ticks, ticksPerSecond) * (NANOS_PER_SECOND / ticksPerSecond);
        number(Math.floorDiv(seconds, 3600), 2)
                .add(":")
                .number(Math.floorMod(seconds, 3600) / 60, 2)
                .add(":")
                .number(Math.floorMod(seconds, 60), 2);
        if (nanos > 0) {
            add(".").number(nanos, 9);
            while (text[length - 1] == '0') {
                length--;
            }
        }
        return add(utc ? "+00" : "");
    }

    private Speller number(long value, int fewestDigits) {
        if (value < 0) {
            add("-");
        }
        int digits = 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            digits++;
        }
        int start = length;
        length += Math.max(digits, fewestDigits);
        long rest = value;
        for (int position = length - 1; position >= start; position--, rest /= 10) {
            text[position] = (char) ('0' + Math.abs(rest % 10));
        }
        return this;
    }

    private Speller add(String part) {
        part.getChars(0, part.length(), text, length);
        length += part.length();
        return this;
    }
}
