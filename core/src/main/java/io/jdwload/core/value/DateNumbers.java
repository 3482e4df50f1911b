package io.jdwload.core.value;

/// The numbers of a date as they were written, to be read in an order that the user has stated.
///
/// A year of three digits or more is a year wherever it stands. One that comes first is followed by the month, as it
/// is to PostgreSQL under any `DateStyle`, unless the order is `ydm`.
final class DateNumbers {
    private static final int PARTS = 3;
    private static final int NOWHERE = -1;

    /// Eight digits with a lower number in the century's place may be `yyyymmdd`, where that number is the month.
    private static final int FIRST_PLAIN_CENTURY = 13;

    private final DateOrder stated;
    private final int[] values = new int[PARTS];
    private int count;
    private int longNumber;
    private DateOrder order;

    DateNumbers(DateOrder stated) {
        this.stated = stated;
        order = stated;
    }

    void reset() {
        count = 0;
        longNumber = NOWHERE;
    }

    /// Takes the next number, written with `length` characters.
    boolean add(int length, int value) {
        if (count == PARTS || (length > 2 && longNumber != NOWHERE)) {
            return false;
        }
        longNumber = length > 2 ? count : longNumber;
        values[count++] = value;
        return true;
    }

    /// Takes all three from digits that are run together, such as `01011975`.
    boolean addCompact(Cursor digits) {
        int yearLength = digits.remaining() - 4;
        boolean yearFirst = yearLength == 4
                && stated.placeOfYear() == 2
                && pairAt(digits, 0) >= FIRST_PLAIN_CENTURY
                && pairAt(digits, 4) < FIRST_PLAIN_CENTURY;
        for (int place = 0; place < PARTS; place++) {
            int length = place == (yearFirst ? 0 : stated.placeOfYear()) ? yearLength : 2;
            if (!add(length, digits.readNumber(length))) {
                return false;
            }
        }
        return true;
    }

    /// Settles which number is which, and tells whether they fit the order. With two, the month had a name.
    boolean settle() {
        if (count < PARTS) {
            boolean yearFirst = longNumber == NOWHERE ? stated.placeOfYear() < stated.placeOfDay() : longNumber == 0;
            order = yearFirst ? DateOrder.YDM : DateOrder.DYM;
        } else if (stated == DateOrder.YDM) {
            // dwloader lets this order's year stand at either end.
            order = longNumber == 2 ? DateOrder.DMY : stated;
        } else {
            order = longNumber == 0 ? DateOrder.YMD : stated;
        }
        return longNumber == NOWHERE || longNumber == order.placeOfYear();
    }

    boolean hasShortYear() {
        return longNumber == NOWHERE;
    }

    int year() {
        return values[order.placeOfYear()];
    }

    int monthOr(int namedMonth) {
        return count < PARTS ? namedMonth : values[order.placeOfMonth()];
    }

    int dayOfMonth() {
        return values[order.placeOfDay()];
    }

    private static int pairAt(Cursor digits, int ahead) {
        return (digits.peek(ahead) - '0') * 10 + digits.peek(ahead + 1) - '0';
    }
}
