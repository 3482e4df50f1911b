package io.jdwload.core.value;

import static io.jdwload.core.value.Calendar.MICROS_PER_DAY;
import static io.jdwload.core.value.Calendar.MICROS_PER_SECOND;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/// Collects the time of day of one value. A method that returns false has found that the text is not a time.
final class ClockField {
    private boolean set;
    private int hour;
    private int minute;
    private int second;
    private long fractionMicros;

    void reset() {
        set = false;
        hour = 0;
        minute = 0;
        second = 0;
        fractionMicros = 0;
    }

    boolean isSet() {
        return set;
    }

    long seconds() {
        return Calendar.secondsOf(hour, minute, second);
    }

    /// May be a whole second, after rounding.
    long fractionMicros() {
        return fractionMicros;
    }

    /// Allows `24:00:00` and a leap second, but nothing after the end of the day.
    boolean isWithinDay() {
        return hour <= 24
                && minute <= 59
                && second <= 60
                && seconds() * MICROS_PER_SECOND + fractionMicros <= MICROS_PER_DAY;
    }

    boolean setMidnight() {
        return set(0, 0, 0);
    }

    /// Reads `hh:mm`, `hh:mm:ss`, `hh:mm:ss.f` or `mm:ss.f`.
    boolean readColons(Cursor token) {
        int first = token.readNumber();
        token.skip(':');
        int next = token.readNumber();
        boolean fresh =
                token.peek() == '.' ? set(0, first, next) : set(first, next, token.skip(':') ? token.readNumber() : 0);
        fractionMicros = 0;
        return fresh && readFraction(token) && isWithinDay();
    }

    /// Reads `hhmm` or `hhmmss`, and a fraction of a second.
    boolean readCompact(Cursor token) {
        int digits = token.digitsAhead();
        return (digits == 4 || digits == 6)
                && set(token.readNumber(2), token.readNumber(2), token.readNumber(digits - 4))
                && readFraction(token);
    }

    /// Reads the rest of `token`, which must be nothing or a fraction of a second.
    boolean readFraction(Cursor token) {
        if (token.peek() == '.') {
            // Rounded by way of a double, because PostgreSQL does it so and ties would come out differently.
            fractionMicros = (long) Math.rint(fraction(token) * MICROS_PER_SECOND);
        }
        return token.atEnd();
    }

    /// Reads the rest of `token`, which must be nothing or the fraction of a Julian day.
    boolean readFractionOfDay(Cursor token) {
        if (token.peek() != '.') {
            return token.atEnd();
        }
        long micros = (long) (fraction(token) * MICROS_PER_DAY);
        int seconds = (int) (micros / MICROS_PER_SECOND);
        fractionMicros = micros % MICROS_PER_SECOND;
        return set(seconds / Calendar.SECONDS_PER_HOUR, seconds / 60 % 60, seconds % 60) && token.atEnd();
    }

    /// Turns an hour of the twelve-hour clock into one of the day.
    boolean addHalfDay(int hours) {
        boolean valid = hour <= 12;
        hour = hour % 12 + hours;
        return valid;
    }

    private static double fraction(Cursor token) {
        int point = token.position();
        token.advance(1);
        int places = token.skipDigits();
        return places == 0 ? 0 : JavaDoubleParser.parseDouble(token.bytes(), point, places + 1);
    }

    private boolean set(int hour, int minute, int second) {
        this.hour = hour;
        this.minute = minute;
        this.second = second;
        boolean fresh = !set;
        set = true;
        return fresh;
    }
}
