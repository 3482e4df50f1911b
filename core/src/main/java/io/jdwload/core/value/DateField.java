package io.jdwload.core.value;

import org.jspecify.annotations.Nullable;

/// Collects the year, month and day of one value. A method that returns false has found that the text is not a date.
final class DateField {
    private static final int YEAR = 1;
    private static final int MONTH = 2;
    private static final int DAY = 4;
    private static final int ALL = YEAR | MONTH | DAY;

    /// Where years of two digits start: for PostgreSQL, and for dwloader, whose flags state an order.
    private static final int FIRST_SHORT_YEAR = 1970;

    private static final int FIRST_STATED_SHORT_YEAR = 1950;

    private final Lookup<DateTimeWord> words;
    private final @Nullable DateNumbers numbers;
    private DateOrder order = DateOrder.MDY;
    private boolean usedOrder;
    private int known;
    private int year;
    private int month;
    private int dayOfMonth;
    private int dayOfYear;
    private boolean shortYear;
    private boolean namedMonth;
    private boolean numbered;
    private long day;

    DateField(Lookup<DateTimeWord> words, @Nullable DateOrder stated) {
        this.words = words;
        numbers = stated == null ? null : new DateNumbers(stated);
    }

    /// Starts on a value in one of PostgreSQL's three orders. A stated order has the last word, in [#finish].
    void reset(DateOrder order) {
        if (numbers != null) {
            numbers.reset();
        }
        this.order = order;
        usedOrder = false;
        known = 0;
        dayOfYear = 0;
        shortYear = false;
        namedMonth = false;
        numbered = false;
    }

    boolean isEmpty() {
        return known == 0;
    }

    boolean isComplete() {
        return known == ALL;
    }

    boolean hasMonthAndDay() {
        return (known | YEAR) == ALL;
    }

    /// Whether another [DateOrder] might have read the text differently.
    boolean dependsOnOrder() {
        return usedOrder && !(namedMonth && isComplete() && !shortYear);
    }

    /// The result, after [#finish].
    long day() {
        return day;
    }

    boolean setDay(long day) {
        this.day = day;
        numbered = true;
        return claim(ALL);
    }

    /// Takes a month's name that stands alone. A number taken for the month before it was the day.
    boolean setMonthName(int namedMonth) {
        boolean wasDay = (known & (MONTH | DAY)) == MONTH && !this.namedMonth && month >= 1 && month <= 31;
        if (wasDay) {
            dayOfMonth = month;
        }
        month = namedMonth;
        this.namedMonth = true;
        return claim(wasDay ? DAY : MONTH);
    }

    /// Reads `20240403` or `240403`.
    boolean readCompact(Cursor digits) {
        if (numbers != null) {
            return numbers.addCompact(digits) && claim(ALL);
        }
        int yearLength = digits.remaining() - 4;
        return setYear(yearLength, digits.readNumber(yearLength))
                && setMonth(digits.readNumber(2))
                && setDayOfMonth(digits.readNumber(2));
    }

    /// Reads the parts of `2024-04-03` or `3-apr-2024`, which must complete the date.
    boolean readJoined(Cursor token) {
        int start = token.position();
        namedMonth = false;
        // A month's name tells more than a position does, so names go first.
        return readParts(token, true)
                && readParts(token.over(token.bytes(), start, token.end()), false)
                && isComplete();
    }

    /// Takes a number, written with `length` characters, for the next part that is missing.
    boolean addNumber(int length, int value) {
        if (known == YEAR && length == 3 && value >= 1 && value <= 366) {
            dayOfYear = value;
            return claim(MONTH | DAY);
        }
        if (numbers != null && !numbers.add(length, value)) {
            return false;
        }
        return switch (known) {
            case 0 ->
                isYear(length)
                        ? setYear(length, value)
                        : order == DateOrder.DMY ? setDayOfMonth(value) : setMonth(value);
            case YEAR, DAY -> setMonth(value);
            case MONTH -> (namedMonth && isYear(length)) ? setYear(length, value) : setDayOfMonth(value);
            case YEAR | MONTH -> (namedMonth && shortYear && length > 2) ? replaceYear(value) : setDayOfMonth(value);
            case MONTH | DAY -> setYear(length, value);
            default -> false;
        };
    }

    /// Works out the day of a complete date, and tells whether there is such a day.
    boolean finish(boolean beforeChrist) {
        if (numbered) {
            return true;
        }
        if (numbers != null && dayOfYear == 0 && !takeInStatedOrder(numbers)) {
            return false;
        }
        if (shortYear && !beforeChrist) {
            int first = numbers == null ? FIRST_SHORT_YEAR : FIRST_STATED_SHORT_YEAR;
            year = first + Math.floorMod(year - first, 100);
        }
        int astronomical = beforeChrist ? 1 - year : year;
        if (year == 0
                || year == Integer.MAX_VALUE
                || (dayOfYear == 0 && !Calendar.exists(astronomical, month, dayOfMonth))) {
            return false;
        }
        day = dayOfYear == 0
                ? Calendar.dayOf(astronomical, month, dayOfMonth)
                : Calendar.dayOf(astronomical, 1, 1) + dayOfYear - 1;
        return true;
    }

    private boolean takeInStatedOrder(DateNumbers written) {
        boolean fits = written.settle();
        year = written.year();
        month = written.monthOr(month);
        dayOfMonth = written.dayOfMonth();
        shortYear = written.hasShortYear();
        return fits;
    }

    private boolean readParts(Cursor token, boolean names) {
        while (!token.atEnd()) {
            while (!Cursor.isDigit(token.peek()) && !DateTimeTokens.isLetter(token.peek())) {
                if (token.next() == Cursor.END) {
                    return false;
                }
            }
            int start = token.position();
            int digits = token.digitsAhead();
            int value = token.readNumber(digits);
            while (digits == 0 && DateTimeTokens.isLetter(token.peek())) {
                token.advance(1);
            }
            boolean taken = names
                    ? digits > 0 || addName(token.bytes(), start, token.position())
                    : digits == 0 || addNumber(digits, value);
            if (!taken) {
                return false;
            }
            // To PostgreSQL, whatever ends a part is a delimiter.
            token.next();
        }
        return true;
    }

    private boolean addName(byte[] source, int start, int end) {
        DateTimeWord word = words.get(source, start, end);
        namedMonth = true;
        return word != null && word.role() == DateTimeWord.Role.MONTH && setMonth(word.value());
    }

    private boolean isYear(int length) {
        usedOrder |= length <= 2;
        return length > 2 || order == DateOrder.YMD;
    }

    /// A long number after a short year and a month's name: the short one was the day.
    private boolean replaceYear(int value) {
        dayOfMonth = year;
        year = value;
        shortYear = false;
        return claim(DAY);
    }

    private boolean setYear(int length, int value) {
        year = value;
        shortYear = length <= 2;
        return claim(YEAR);
    }

    private boolean setMonth(int value) {
        month = value;
        return claim(MONTH);
    }

    private boolean setDayOfMonth(int value) {
        dayOfMonth = value;
        return claim(DAY);
    }

    /// Each part may be given once.
    private boolean claim(int parts) {
        boolean fresh = (known & parts) == 0;
        known |= parts;
        return fresh;
    }
}
