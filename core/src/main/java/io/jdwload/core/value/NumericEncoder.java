package io.jdwload.core.value;

import static io.jdwload.core.value.NumericFormat.GROUP_DIGITS;
import static io.jdwload.core.value.NumericFormat.HEADER_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.row.BigEndian;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.ColumnType;
import java.math.BigInteger;

/// Encodes `numeric`, rounded to the column's scale, with no zero group at either end.
final class NumericEncoder {
    /// More than any `numeric` has, in any base. It bounds the work of changing the base.
    private static final int MOST_DIGITS = 440_000;

    private static final int UNLIMITED = Integer.MAX_VALUE;

    private final ColumnType type;
    private final int scale;
    private final int wholeDigits;
    private final Cursor text = new Cursor();
    private final Decimal decimal = new Decimal();

    NumericEncoder(ColumnType type) {
        this.type = type;
        this.scale = Modifiers.isPresent(type) ? Modifiers.scale(type) : UNLIMITED;
        this.wholeDigits = Modifiers.isPresent(type) ? Modifiers.precision(type) - scale : UNLIMITED;
    }

    void encode(byte[] source, int start, int end, RowBuffer target) throws InvalidValue {
        if (!tryPlain(source, start, end, target)) {
            encodeAnySpelling(source, start, end, target);
        }
    }

    /// Takes up to eight digits, a point and up to seven more, if they need no rounding and are sure to fit.
    private boolean tryPlain(byte[] source, int start, int end, RowBuffer target) {
        boolean negative = start < end && source[start] == '-';
        int first = negative ? start + 1 : start;
        long tail = Digits.word(source, Math.max(first, end - Long.BYTES), end);
        int places = Digits.trailingCount(tail) % Long.BYTES;
        int point = places == 0 ? end : end - places - 1;
        long whole = Digits.word(source, first, point);
        if (!Digits.areValid(whole)
                || (places > 0 && source[point] != '.')
                || places > scale
                || point - first > wholeDigits) {
            return false;
        }
        // Two shifts, because Java takes a shift by 64 for one by 0.
        long fraction = tail << Byte.SIZE << ((Long.BYTES - 1 - places) * Byte.SIZE);
        long groups = (long) Digits.quads(whole) << Integer.SIZE | Digits.quads(fraction);
        putFourGroups(groups, negative, scale == UNLIMITED ? places : scale, target);
        return true;
    }

    /// Writes a number that has two groups on each side of the point.
    private static void putFourGroups(long groups, boolean negative, int scale, RowBuffer target) {
        int leadingZeros = Long.numberOfLeadingZeros(groups) / Short.SIZE;
        int count = Math.max(0, 4 - leadingZeros - Long.numberOfTrailingZeros(groups) / Short.SIZE);
        int at = target.openField(HEADER_BYTES + Long.BYTES);
        BigEndian.setLong(target.bytes(), at, NumericFormat.header(count, 1 - leadingZeros, negative, scale));
        BigEndian.setLong(target.bytes(), at + HEADER_BYTES, groups << (leadingZeros * Short.SIZE));
        target.closeField(at + HEADER_BYTES + count * Short.BYTES);
    }

    private void encodeAnySpelling(byte[] source, int start, int end, RowBuffer target) throws InvalidValue {
        if (text.over(source, start, end).trim().restIs("nan")) {
            target.putLong(NumericFormat.special(NumericFormat.NAN));
            return;
        }
        boolean negative = text.skipSign();
        if (text.restIsInfinity()) {
            if (scale != UNLIMITED) {
                throw InvalidValue.outOfRange(type, source, start, end);
            }
            target.putLong(NumericFormat.special(negative ? NumericFormat.MINUS_INFINITY : NumericFormat.INFINITY));
            return;
        }
        int radix = text.readRadix();
        if (radix != 10) {
            rewriteInDecimal(radix, source, start, end);
        }
        if (!decimal.read(text)) {
            throw InvalidValue.malformed(type, source, start, end);
        }
        if (scale != UNLIMITED) {
            decimal.round(scale);
        }
        if (!decimal.isStorable() || !decimal.fitsBeforePoint(wholeDigits)) {
            throw InvalidValue.outOfRange(type, source, start, end);
        }
        putDecimal(negative, target);
    }

    /// Points the cursor at the decimal spelling of the whole number that it stands before.
    private void rewriteInDecimal(int radix, byte[] source, int start, int end) throws InvalidValue {
        StringBuilder digits = new StringBuilder();
        for (int digit = text.readGroupedDigit(radix); digit >= 0; digit = text.readGroupedDigit(radix)) {
            digits.append(Character.forDigit(digit, radix));
        }
        if (digits.isEmpty() || !text.atEnd()) {
            throw InvalidValue.malformed(type, source, start, end);
        }
        if (digits.length() > MOST_DIGITS) {
            throw InvalidValue.outOfRange(type, source, start, end);
        }
        byte[] rewritten = new BigInteger(digits.toString(), radix).toString().getBytes(UTF_8);
        text.over(rewritten, 0, rewritten.length);
    }

    private void putDecimal(boolean negative, RowBuffer target) {
        int weight = Math.floorDiv(decimal.wholeDigits() - 1, GROUP_DIGITS);
        // Groups are aligned on the point, so the first may start with zeros.
        int digit = decimal.wholeDigits() - (weight + 1) * GROUP_DIGITS;
        int count =
                decimal.significantDigits() == 0 ? 0 : Math.ceilDiv(decimal.significantDigits() - digit, GROUP_DIGITS);
        int at = target.openField(HEADER_BYTES + count * Short.BYTES);
        BigEndian.setLong(target.bytes(), at, NumericFormat.header(count, weight, negative, decimal.scale()));
        at += HEADER_BYTES;
        for (int group = 0; group < count; group++, at += Short.BYTES) {
            int value = 0;
            for (int i = 0; i < GROUP_DIGITS; i++) {
                value = value * 10 + decimal.digit(digit++);
            }
            BigEndian.setShort(target.bytes(), at, (short) value);
        }
        target.closeField(at);
    }
}
