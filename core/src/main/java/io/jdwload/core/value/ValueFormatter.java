package io.jdwload.core.value;

import static io.jdwload.core.value.Calendar.MICROS_PER_DAY;
import static io.jdwload.core.value.Calendar.MICROS_PER_SECOND;
import static io.jdwload.core.value.NumericFormat.GROUP_DIGITS;

import io.jdwload.core.row.BigEndian;

/// Spells binary numbers, dates and times so that PostgreSQL reads the same value back, whatever its settings.
/// Each method returns ASCII that is valid until the next call.
final class ValueFormatter {
    private final StringBuilder text = new StringBuilder();

    CharSequence integer(long value) {
        return cleared().append(value);
    }

    /// Java writes the shortest digits that read back exactly, and spells NaN and the infinities as PostgreSQL does.
    CharSequence real(float value) {
        return cleared().append(value);
    }

    CharSequence doublePrecision(double value) {
        return cleared().append(value);
    }

    CharSequence numeric(byte[] bytes, int start) {
        long header = BigEndian.getLong(bytes, start);
        return switch (NumericFormat.sign(header)) {
            case NumericFormat.NAN -> "NaN";
            case NumericFormat.INFINITY -> "Infinity";
            case NumericFormat.MINUS_INFINITY -> "-Infinity";
            default -> finiteNumeric(header, bytes, start + NumericFormat.HEADER_BYTES);
        };
    }

    CharSequence date(int day) {
        if (day == Integer.MAX_VALUE || day == Integer.MIN_VALUE) {
            return infinity(day);
        }
        cleared();
        String era = appendDate(day);
        return text.append(era);
    }

    CharSequence time(long micros) {
        cleared();
        appendTime(micros);
        return text;
    }

    /// `offset` follows the time: `+00`, or nothing.
    CharSequence timestamp(long micros, String offset) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            return infinity(micros);
        }
        cleared();
        String era = appendDate(Math.floorDiv(micros, MICROS_PER_DAY));
        text.append(' ');
        appendTime(Math.floorMod(micros, MICROS_PER_DAY));
        return text.append(offset).append(era);
    }

    private static String infinity(long sign) {
        return sign > 0 ? "infinity" : "-infinity";
    }

    private CharSequence finiteNumeric(long header, byte[] bytes, int groupsStart) {
        cleared().append(NumericFormat.sign(header) == NumericFormat.NEGATIVE ? "-" : "");
        int weight = NumericFormat.weight(header);
        int scale = NumericFormat.scale(header);
        int fractionGroups = Math.ceilDiv(scale, GROUP_DIGITS);
        int firstPower = Math.max(weight, 0);
        for (int power = firstPower; power >= -fractionGroups; power--) {
            int index = weight - power;
            boolean stored = index >= 0 && index < NumericFormat.groups(header);
            text.append(power == -1 ? "." : "");
            appendPadded(
                    stored ? BigEndian.getShort(bytes, groupsStart + index * Short.BYTES) : 0,
                    power == firstPower ? 1 : GROUP_DIGITS);
        }
        text.setLength(text.length() - (fractionGroups * GROUP_DIGITS - scale));
        return text;
    }

    /// Returns the era, which belongs at the very end of the value.
    private String appendDate(long day) {
        int year = Calendar.yearOf(day);
        int month = Calendar.monthOf(day, year);
        appendPadded(year > 0 ? year : 1 - year, 4).append('-');
        appendPadded(month, 2).append('-');
        appendPadded(day - Calendar.dayOf(year, month, 1) + 1, 2);
        return year > 0 ? "" : " BC";
    }

    private void appendTime(long micros) {
        long seconds = micros / MICROS_PER_SECOND;
        appendPadded(seconds / Calendar.SECONDS_PER_HOUR, 2).append(':');
        appendPadded(seconds / 60 % 60, 2).append(':');
        appendPadded(seconds % 60, 2);
        if (micros % MICROS_PER_SECOND != 0) {
            text.append('.');
            appendPadded(micros % MICROS_PER_SECOND, Calendar.FRACTION_DIGITS);
        }
    }

    private StringBuilder appendPadded(long value, int width) {
        for (int zeros = width - 1; zeros > 0 && value < Digits.powerOfTen(zeros); zeros--) {
            text.append('0');
        }
        return text.append(value);
    }

    private StringBuilder cleared() {
        text.setLength(0);
        return text;
    }
}
