package io.jdwload.core.value;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.value.DateTimeTokens.Shape;
import io.jdwload.core.value.DateTimeWord.Role;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads every spelling of a date or time, by the procedure in the PostgreSQL manual's "Date/Time Input
/// Interpretation".
/// It holds the result until the next [#parse].
final class DateTimeParser {
    private static final DateOrder[] OTHER_ORDERS = {DateOrder.DMY, DateOrder.YMD};

    private final ColumnType type;
    private final boolean timeOnly;
    private final Lookup<DateTimeWord> words = DateTimeWord.newLookup();
    private final DateTimeTokens tokens = new DateTimeTokens(words);
    private final @Nullable DateOrder stated;
    private final DateField date;
    private final ClockField clock = new ClockField();
    private final ZoneField zone;
    private final Cursor part = new Cursor();

    /// The words, such as `pm` and `bc`, that may each be given once.
    private final Set<Role> qualifiers = EnumSet.noneOf(Role.class);
    /// A label that waits for its number.
    private @Nullable Role label;

    private int halfDayHours;
    private boolean beforeChrist;
    private int infinity;
    private boolean relative;

    DateTimeParser(ColumnType type, ZoneField zone, @Nullable DateOrder stated) {
        this.type = type;
        this.timeOnly = type.kind() == ColumnType.Kind.TIME;
        this.zone = zone;
        this.stated = stated;
        this.date = new DateField(words, stated);
    }

    void parse(byte[] source, int start, int end) throws InvalidValue {
        if (!tokens.split(source, start, end)) {
            throw InvalidValue.malformed(type, source, start, end);
        }
        // Taking the day first never mistakes a number for the month that a name then gives.
        boolean valid = read(stated == null ? DateOrder.MDY : DateOrder.DMY);
        if (relative) {
            throw InvalidValue.of(RejectCode.INVALID_VALUE, source, start, end, "depends on when it is loaded");
        }
        // A time only checks the date beside it, so there the order makes no difference to the value.
        if (stated == null && !timeOnly && date.dependsOnOrder() && anotherOrderDisagrees(valid)) {
            throw InvalidValue.of(
                    RejectCode.AMBIGUOUS_DATE,
                    source,
                    start,
                    end,
                    "depends on the order of day, month and year; give it with -D");
        }
        if (!valid) {
            InvalidValue malformed = InvalidValue.malformed(type, source, start, end);
            throw stated == null || timeOnly ? malformed : malformed.adding(" in the order " + stated);
        }
    }

    /// 1 for `infinity`, -1 for `-infinity`, otherwise 0.
    int infinity() {
        return infinity;
    }

    long day() {
        return date.day();
    }

    /// The time of day.
    long micros() {
        return clock.seconds() * Calendar.MICROS_PER_SECOND + clock.fractionMicros();
    }

    /// The date and time, without [#fractionMicros].
    long localSeconds() {
        return date.day() * Calendar.SECONDS_PER_DAY + clock.seconds();
    }

    long fractionMicros() {
        return clock.fractionMicros();
    }

    ZoneField zone() {
        return zone;
    }

    /// Compares the reading in PostgreSQL's default order with the others, and restores it if they agree.
    private boolean anotherOrderDisagrees(boolean valid) {
        long day = date.day();
        for (DateOrder order : OTHER_ORDERS) {
            if (read(order) && (!valid || date.day() != day)) {
                return true;
            }
        }
        read(DateOrder.MDY);
        return false;
    }

    private boolean read(DateOrder order) {
        date.reset(order);
        clock.reset();
        zone.reset();
        qualifiers.clear();
        label = null;
        beforeChrist = false;
        infinity = 0;
        relative = false;
        for (int index = 0; index < tokens.count(); index++) {
            if (!readToken(index)) {
                return false;
            }
        }
        return label == null && finish();
    }

    private boolean readToken(int index) {
        Cursor token = tokens.open(index);
        return switch (tokens.shape(index)) {
            case WORD -> readWord(token);
            case OFFSET -> zone.setOffset(ZoneField.readOffset(token));
            case CLOCK -> takeLabel() != Role.JULIAN_LABEL && clock.readColons(token);
            case NUMBER -> {
                if (label != null) {
                    yield readLabelled(token);
                }
                yield timeOnly ? readNumberOfTime(token, index) : readNumber(token);
            }
            case JOINED -> timeOnly ? readJoinedOfTime(token, index) : readJoined(token);
        };
    }

    private boolean readLabelled(Cursor token) {
        return takeLabel() == Role.TIME_LABEL
                ? clock.readCompact(token)
                : readJulianDay(token) && clock.readFractionOfDay(token);
    }

    private boolean readJulianDay(Cursor token) {
        int julianDay = token.readNumber();
        return julianDay < Integer.MAX_VALUE && date.setDay((long) Calendar.FIRST_DAY + julianDay);
    }

    private boolean readNumber(Cursor token) {
        int length = token.remaining();
        int digits = token.digitsAhead();
        if (digits < length && date.isEmpty()) {
            return readJoinedDate(token);
        }
        if (date.isComplete()
                || (digits < length && digits > 2)
                || (length >= 6 && (date.isEmpty() || !clock.isSet()))) {
            return readCompact(token);
        }
        return digits > 0 && date.addNumber(length, token.readNumber()) && clock.readFraction(token);
    }

    private boolean readNumberOfTime(Cursor token, int index) {
        boolean isDate = token.distanceTo('.') >= 0 && leadsUpToJoined(index);
        return isDate ? readJoinedDate(token) : clock.readCompact(token);
    }

    /// Digits run together are the date while one is needed, and then the time.
    private boolean readCompact(Cursor token) {
        boolean isDate =
                !timeOnly && !date.isComplete() && token.remaining() >= 6 && token.digitsAhead() == token.remaining();
        return isDate ? date.readCompact(token) : clock.readCompact(token);
    }

    private boolean readJoined(Cursor token) {
        Role taken = takeLabel();
        if (taken == Role.JULIAN_LABEL) {
            return readJulianDay(token) && clock.setMidnight() && zone.setOffset(ZoneField.readOffset(token));
        }
        if (taken == Role.TIME_LABEL) {
            return readCompactWithOffset(token);
        }
        return date.hasMonthAndDay() ? readJoinedAfterDate(token) : readJoinedDate(token);
    }

    private boolean readJoinedOfTime(Cursor token, int index) {
        boolean isDate = leadsUpToJoined(index) || (index == 0 && tokens.count() > 1 && tokens.shape(1) == Shape.CLOCK);
        return isDate ? readJoinedDate(token) : readJoinedAfterDate(token);
    }

    /// A time may start with a date if it ends with what could be the name of a zone.
    private boolean leadsUpToJoined(int index) {
        return index == 0 && tokens.count() > 1 && tokens.shape(tokens.count() - 1) == Shape.JOINED;
    }

    /// Only a zone may come before a date of this shape.
    private boolean readJoinedDate(Cursor token) {
        return !clock.isSet() && qualifiers.isEmpty() && date.readJoined(token);
    }

    private boolean readJoinedAfterDate(Cursor token) {
        return Cursor.isDigit(token.peek()) ? readCompactWithOffset(token) : zone.readName(token);
    }

    /// Reads `040506-08`.
    private boolean readCompactWithOffset(Cursor token) {
        int length = token.distanceTo('-');
        if (length < 0 || !readCompact(part.over(token.bytes(), token.position(), token.position() + length))) {
            return false;
        }
        token.advance(length);
        return zone.setOffset(ZoneField.readOffset(token));
    }

    private boolean readWord(Cursor token) {
        if (zone.isAbbreviation(token)) {
            return zone.readAbbreviation(token);
        }
        DateTimeWord word = words.get(token);
        if (word == null) {
            return zone.readName(token);
        }
        return switch (word.role()) {
            case MONTH -> !timeOnly && date.setMonthName(word.value());
            case WEEKDAY -> !timeOnly && qualifiers.add(Role.WEEKDAY);
            case AM_PM -> {
                halfDayHours = word.value();
                yield qualifiers.add(Role.AM_PM);
            }
            case ERA -> {
                beforeChrist = word.value() == 1;
                yield qualifiers.add(Role.ERA);
            }
            case DAYLIGHT_SAVING -> {
                zone.addDaylightSaving();
                yield qualifiers.add(Role.DAYLIGHT_SAVING);
            }
            case TIME_LABEL -> (timeOnly || date.isComplete()) && setLabel(Role.TIME_LABEL);
            case JULIAN_LABEL -> setLabel(Role.JULIAN_LABEL);
            case INFINITY, EPOCH -> {
                infinity = word.value();
                yield !timeOnly && date.setDay(Calendar.UNIX_EPOCH_DAY) && setMidnightUtc();
            }
            case MIDNIGHT_UTC -> setMidnightUtc();
            case RELATIVE -> {
                relative = true;
                yield false;
            }
            case FILLER -> true;
            case RESERVED -> false;
        };
    }

    private boolean setMidnightUtc() {
        return clock.setMidnight() && zone.setOffset(0);
    }

    private boolean setLabel(Role role) {
        boolean fresh = label == null;
        label = role;
        return fresh;
    }

    private @Nullable Role takeLabel() {
        Role taken = label;
        label = null;
        return taken;
    }

    private boolean finish() {
        return (date.isComplete() ? date.finish(beforeChrist) : timeOnly)
                && (!qualifiers.contains(Role.AM_PM) || clock.addHalfDay(halfDayHours))
                && (!timeOnly || (clock.isSet() && clock.isWithinDay()))
                && zoneFits();
    }

    /// Checked last, because it may ask the server.
    private boolean zoneFits() {
        return zone.exists()
                && (date.isComplete() || !zone.needsDate())
                && (!qualifiers.contains(Role.DAYLIGHT_SAVING) || zone.takesDaylightSaving());
    }
}
