package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;

/// Converts the fields of one column from text to PostgreSQL's binary form. For one thread at a time.
public final class ValueEncoder {
    private final ColumnType type;

    public ValueEncoder(ColumnType type, ValueRules rules) {
        this.type = type;
    }

    /// Appends one field, which is never NULL. A refused value appends nothing.
    public void encode(byte[] source, int start, int end, RowBuffer target) throws InvalidValue {
        encode(source, start, end, false, target);
    }

    /// As [#encode(byte[], int, int, RowBuffer)].
    ///
    /// @param ascii whether the caller knows the bytes to be ASCII without NUL, so that text needs no validation
    public void encode(byte[] source, int start, int end, boolean ascii, RowBuffer target) throws InvalidValue {
        String text = new String(source, start, end - start, UTF_8).strip();
        try {
            switch (type.kind()) {
                case INT2 -> target.putShort(new BigDecimal(text).shortValueExact());
                case INT4 -> target.putInt(new BigDecimal(text).intValueExact());
                case INT8 -> target.putLong(new BigDecimal(text).longValueExact());
                case DATE -> target.putInt((int) LocalDate.parse(text).toEpochDay() - 10_957);
                case TEXT, VARCHAR, BPCHAR, OTHER -> target.putBytes(source, start, end);
                default -> throw Failure.failed("There is no encoder for " + type.kind() + " yet.");
            }
        } catch (IllegalArgumentException | ArithmeticException | java.time.DateTimeException e) {
            throw new InvalidValue(RejectCode.INVALID_VALUE, "\"" + text + "\" is not a valid " + type.kind());
        }
    }
}
