package io.jdwload.core.value;

import static io.jdwload.core.value.Calendar.MICROS_PER_DAY;
import static io.jdwload.core.value.Calendar.MICROS_PER_SECOND;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import org.jspecify.annotations.Nullable;

/// Reads `date`, `time`, `timestamp` and `timestamptz`, and applies each one's range, precision and zone.
final class TemporalParser {
    private final ColumnType type;
    private final ValueRules rules;
    private final @Nullable DateOrder order;
    private final boolean zoned;
    private final @Nullable Zone defaultZone;
    private final long precisionMicros;
    private final Cursor text = new Cursor();
    private @Nullable DateTimeParser general;

    TemporalParser(ColumnType type, ValueRules rules, @Nullable DateOrder order) {
        this.type = type;
        this.rules = rules;
        this.order = order;
        this.zoned = type.kind() == Kind.TIMESTAMPTZ;
        this.defaultZone = zoned && !rules.timeZone().isEmpty() ? Zone.defaultOf(rules) : null;
        boolean hasClock = zoned || type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIME;
        this.precisionMicros = hasClock && Modifiers.isPresent(type)
                ? Digits.powerOfTen(Calendar.FRACTION_DIGITS - type.modifier())
                : 1;
    }

    int date(byte[] source, int start, int end) throws InvalidValue {
        int day = end - start == IsoFormat.DATE_LENGTH ? plainDay(source, start) : IsoFormat.OTHER;
        return day != IsoFormat.OTHER ? day : anyDate(source, start, end);
    }

    long time(byte[] source, int start, int end) throws InvalidValue {
        long micros = IsoFormat.readTime(text.over(source, start, end));
        return round(
                micros != IsoFormat.OTHER && text.atEnd()
                        ? micros
                        : parse(source, start, end).micros());
    }

    long timestamp(byte[] source, int start, int end) throws InvalidValue {
        int day = end - start >= IsoFormat.DATE_LENGTH ? plainDay(source, start) : IsoFormat.OTHER;
        if (day == IsoFormat.OTHER) {
            return anyTimestamp(source, start, end);
        }
        text.over(source, start + IsoFormat.DATE_LENGTH, end);
        long micros = text.atEnd() ? 0 : text.skip(' ') || text.skip('T') ? IsoFormat.readTime(text) : IsoFormat.OTHER;
        if (micros == IsoFormat.OTHER) {
            return anyTimestamp(source, start, end);
        }
        long local = day * MICROS_PER_DAY + micros;
        int offset;
        if (text.atEnd()) {
            offset = zoned ? defaultOffset(Math.floorDiv(local, MICROS_PER_SECOND), source, start, end) : 0;
        } else {
            offset = text.restIs("z")
                    ? 0
                    : Cursor.isDigit(text.peek(1)) ? ZoneField.readOffset(text) : ZoneField.NO_OFFSET;
        }
        if (offset == ZoneField.NO_OFFSET) {
            return anyTimestamp(source, start, end);
        }
        return round(zoned ? local - offset * MICROS_PER_SECOND : local);
    }

    private int plainDay(byte[] source, int start) {
        int day = order == DateOrder.YDM ? IsoFormat.OTHER : IsoFormat.day(source, start);
        return day == IsoFormat.OTHER && (order == DateOrder.DMY || order == DateOrder.MDY)
                ? IsoFormat.dayWithYearLast(source, start, order == DateOrder.DMY)
                : day;
    }

    private int anyDate(byte[] source, int start, int end) throws InvalidValue {
        DateTimeParser parsed = parse(source, start, end);
        if (parsed.infinity() != 0) {
            return parsed.infinity() > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        }
        if (parsed.day() < Calendar.FIRST_DAY || parsed.day() >= Calendar.END_OF_DATES) {
            throw InvalidValue.outOfRange(type, source, start, end);
        }
        return (int) parsed.day();
    }

    private long anyTimestamp(byte[] source, int start, int end) throws InvalidValue {
        DateTimeParser parsed = parse(source, start, end);
        if (parsed.infinity() != 0) {
            return parsed.infinity() > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        long seconds = parsed.localSeconds();
        if (zoned) {
            seconds -= parsed.zone().isSet()
                    ? parsed.zone().offsetAt(seconds)
                    : defaultOffset(seconds, source, start, end);
        }
        // The range is checked first in seconds, which cannot overflow, and again after rounding.
        long day = Math.floorDiv(seconds, Calendar.SECONDS_PER_DAY);
        if (day >= Calendar.FIRST_DAY && day < Calendar.END_OF_TIMESTAMPS) {
            long micros = round(seconds * MICROS_PER_SECOND + parsed.fractionMicros());
            if (micros < Calendar.END_OF_TIMESTAMPS * MICROS_PER_DAY) {
                return micros;
            }
        }
        throw InvalidValue.outOfRange(type, source, start, end);
    }

    private int defaultOffset(long localSeconds, byte[] source, int start, int end) throws InvalidValue {
        if (defaultZone == null) {
            throw InvalidValue.of(
                    RejectCode.INVALID_VALUE, source, start, end, "has no offset, and no --timezone gives it one");
        }
        return defaultZone.offsetAt(localSeconds);
    }

    /// Halves go away from the year 2000, as they do in PostgreSQL.
    private long round(long micros) {
        if (precisionMicros == 1) {
            return micros;
        }
        return Long.signum(micros) * ((Math.abs(micros) + precisionMicros / 2) / precisionMicros * precisionMicros);
    }

    private DateTimeParser parse(byte[] source, int start, int end) throws InvalidValue {
        if (general == null) {
            general = new DateTimeParser(type, new ZoneField(rules), order);
        }
        general.parse(source, start, end);
        return general;
    }
}
