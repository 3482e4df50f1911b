package io.jdwload.core.value;

import io.jdwload.core.row.BigEndian;

/// The fast paths for dates and times written the ISO 8601 way, or so but for the year coming last. For anything else
/// they return [#OTHER], and leave the verdict to [DateTimeParser].
final class IsoFormat {
    static final int OTHER = Integer.MIN_VALUE;

    /// The length of `2024-04-03`.
    static final int DATE_LENGTH = 10;

    private static final int CLOCK_LENGTH = 8;

    private IsoFormat() {}

    /// The day of the [#DATE_LENGTH] bytes at `start`.
    static int day(byte[] source, int start) {
        long head = BigEndian.getLong(source, start);
        // Closing the gaps that the hyphens leave gives yyyymmdd.
        long characters = (head & 0xFFFFFFFF00000000L)
                | ((head & 0xFFFF00) << 8)
                | (BigEndian.getShort(source, start + 8) & 0xFFFF);
        return (head & 0xFF0000FFL) == (('-' << 24) | '-') ? dayOf(characters) : OTHER;
    }

    /// As [#day], for `03/04/2024` with slashes, hyphens or points.
    static int dayWithYearLast(byte[] source, int start, boolean dayFirst) {
        byte separator = source[start + 2];
        if (separator != source[start + 5] || separator < '-' || separator > '/') {
            return OTHER;
        }
        long year = BigEndian.getInt(source, start + 6);
        long month = BigEndian.getShort(source, dayFirst ? start + 3 : start) & 0xFFFF;
        long day = BigEndian.getShort(source, dayFirst ? start : start + 3) & 0xFFFF;
        return dayOf(year << Integer.SIZE | month << Short.SIZE | day);
    }

    private static int dayOf(long yyyymmdd) {
        long digits = Digits.wordOf(yyyymmdd);
        if (!Digits.areValid(digits)) {
            return OTHER;
        }
        long pairs = Digits.pairs(digits);
        int year = pair(pairs, 3) * 100 + pair(pairs, 2);
        int month = pair(pairs, 1);
        int day = pair(pairs, 0);
        return (year > 0 && Calendar.exists(year, month, day)) ? (int) Calendar.dayOf(year, month, day) : OTHER;
    }

    /// Reads `hh:mm:ss` and up to six places, as microseconds since midnight.
    static long readTime(Cursor text) {
        if (text.remaining() < CLOCK_LENGTH) {
            return OTHER;
        }
        long clock = BigEndian.getLong(text.bytes(), text.position());
        // Closing the gaps that the colons leave gives hhmmss.
        long digits = Digits.wordOf(((clock >>> 48) << 32) | ((clock >>> 8) & 0xFFFF0000L) | (clock & 0xFFFF))
                & 0xFFFFFFFFFFFFL;
        long pairs = Digits.pairs(digits);
        if ((clock & 0xFF0000FF0000L) != (((long) ':' << 40) | (':' << 16))
                || !Digits.areValid(digits)
                || pair(pairs, 2) > 23
                || pair(pairs, 1) > 59
                || pair(pairs, 0) > 59) {
            return OTHER;
        }
        text.advance(CLOCK_LENGTH);
        long micros = Calendar.secondsOf(pair(pairs, 2), pair(pairs, 1), pair(pairs, 0)) * Calendar.MICROS_PER_SECOND;
        if (!text.skip('.')) {
            return micros;
        }
        int places = text.digitsAhead();
        return places > Calendar.FRACTION_DIGITS
                ? OTHER
                : micros + text.readNumber(places) * Digits.powerOfTen(Calendar.FRACTION_DIGITS - places);
    }

    /// One of the numbers in [Digits#pairs], counted from the last.
    private static int pair(long pairs, int index) {
        return (int) (pairs >>> (index * Short.SIZE)) & 0xFF;
    }
}
