package io.jdwload.core.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.route.Routing.Value;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.Arrays;
import java.util.UUID;

/// The order of a type's default B-tree operator class, on binary values. Text is in the order of the "C" collation.
final class KeyOrder {
    private final Kind kind;
    private final byte[][] enumLabels;

    KeyOrder(ColumnType type) {
        kind = type.kind();
        enumLabels =
                type.enumLabels().stream().map(label -> label.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    int compare(KeyFields row, int column, Value right) {
        return compare(row.bytes(), row.start(column), row.end(column), right.bytes());
    }

    int compare(Value left, Value right) {
        return compare(left.bytes(), 0, left.bytes().length, right.bytes());
    }

    private int compare(byte[] left, int start, int end, byte[] right) {
        return switch (kind) {
            case BOOL, INT2, INT4, INT8, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                Long.compare(KeyValues.integer(left, start, end), KeyValues.integer(right, 0, right.length));
            // Here as in PostgreSQL, NaN equals itself and exceeds all else.
            case FLOAT4, FLOAT8 ->
                Double.compare(KeyValues.floating(left, start, end), KeyValues.floating(right, 0, right.length));
            case NUMERIC -> compareNumerics(left, start, end, right);
            case TEXT, VARCHAR, UUID, BYTEA -> Arrays.compareUnsigned(left, start, end, right, 0, right.length);
            case BPCHAR -> {
                int leftEnd = KeyValues.unpaddedEnd(left, start, end);
                int rightEnd = KeyValues.unpaddedEnd(right, 0, right.length);
                yield Arrays.compareUnsigned(left, start, leftEnd, right, 0, rightEnd);
            }
            case ENUM -> Integer.compare(enumRank(left, start, end), enumRank(right, 0, right.length));
            case JSON, JSONB, OTHER -> throw new IllegalStateException("There is no order for " + kind);
        };
    }

    private static int compareNumerics(byte[] left, int start, int end, byte[] right) {
        int sign = KeyValues.numericClass(left, start);
        int order = Integer.compare(sign, KeyValues.numericClass(right, 0));
        if (order != 0 || (sign != KeyValues.POSITIVE && sign != KeyValues.NEGATIVE)) {
            return order;
        }
        int magnitude = Integer.compare(KeyValues.numericWeight(left, start), KeyValues.numericWeight(right, 0));
        if (magnitude == 0) {
            int header = KeyValues.NUMERIC_HEADER_BYTES;
            magnitude = Arrays.compareUnsigned(left, start + header, end, right, header, right.length);
        }
        return sign * magnitude;
    }

    private int enumRank(byte[] bytes, int start, int end) {
        for (int rank = 0; rank < enumLabels.length; rank++) {
            if (Arrays.equals(bytes, start, end, enumLabels[rank], 0, enumLabels[rank].length)) {
                return rank;
            }
        }
        throw new IllegalStateException("The encoder let through a label that its enum lacks");
    }
}
