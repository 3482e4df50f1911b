package io.jdwload.core.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.jdwload.core.table.ColumnType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads `real` and `double precision`, in the spellings of C's `strtod`.
final class FloatParser {
    private static final Pattern HEXADECIMAL = Pattern.compile(
            "0x(\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)(p[+-]?\\d++)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern NAN_WITH_PAYLOAD = Pattern.compile("nan\\(\\w*\\)", Pattern.CASE_INSENSITIVE);

    private final ColumnType type;
    private final boolean single;
    private final Cursor text = new Cursor();

    FloatParser(ColumnType type) {
        this.type = type;
        this.single = type.kind() == ColumnType.Kind.FLOAT4;
    }

    /// The nearest value of the column's type. A `real` is rounded once, and widening it is exact.
    double parse(byte[] source, int start, int end) throws InvalidValue {
        boolean negative = text.over(source, start, end).trim().skipSign();
        int first = text.position();
        double magnitude;
        if (skipDecimal()) {
            magnitude = nearest(source, first, text.end());
            requireInRange(magnitude, text.over(source, first, text.end()), 10, start, end);
        } else {
            magnitude = parseUnusual(text.over(source, first, text.end()), start, end);
        }
        return negative ? -magnitude : magnitude;
    }

    /// The library also takes Java's spellings, such as `1d`, so it is given only what passes here.
    private boolean skipDecimal() {
        int digits = text.skipDigits() + (text.skip('.') ? text.skipDigits() : 0);
        if (text.skip('e') || text.skip('E')) {
            text.skipSign();
            digits = Math.min(digits, text.skipDigits());
        }
        return digits > 0 && text.atEnd();
    }

    private double parseUnusual(Cursor unsigned, int start, int end) throws InvalidValue {
        if (unsigned.restIsInfinity()) {
            return Double.POSITIVE_INFINITY;
        }
        if (unsigned.restIs("nan") || NAN_WITH_PAYLOAD.matcher(unsigned.rest()).matches()) {
            return Double.NaN;
        }
        Matcher hexadecimal = HEXADECIMAL.matcher(unsigned.rest());
        if (!hexadecimal.matches()) {
            throw InvalidValue.malformed(type, unsigned.bytes(), start, end);
        }
        String literal = hexadecimal.group() + (hexadecimal.group(2) == null ? "p0" : "");
        double magnitude = single ? Float.parseFloat(literal) : Double.parseDouble(literal);
        requireInRange(magnitude, unsigned, unsigned.readRadix(), start, end);
        return magnitude;
    }

    private double nearest(byte[] source, int start, int end) {
        return single
                ? JavaFloatParser.parseFloat(source, start, end - start)
                : JavaDoubleParser.parseDouble(source, start, end - start);
    }

    /// PostgreSQL refuses a number that rounds to infinity, or to zero without being zero.
    private void requireInRange(double magnitude, Cursor digits, int radix, int start, int end) throws InvalidValue {
        if (Double.isInfinite(magnitude) || (magnitude == 0 && !spellsZero(digits, radix))) {
            throw InvalidValue.outOfRange(type, digits.bytes(), start, end);
        }
    }

    private static boolean spellsZero(Cursor digits, int radix) {
        while (digits.peek() == '0' || digits.peek() == '.') {
            digits.advance(1);
        }
        return Cursor.digitValue(digits.peek(), radix) < 0;
    }
}
