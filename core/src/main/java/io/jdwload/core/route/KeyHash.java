package io.jdwload.core.route;

import io.jdwload.core.row.BigEndian;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.UUID;

/// The extended hash function of a type's default operator class, with the seed that partitioning uses.
///
/// PostgreSQL hashes the bytes it has in memory, so this agrees with little-endian servers only.
final class KeyHash {
    private static final long PARTITION_SEED = 0x7A5B22367996DCFDL;

    private final Kind kind;
    private final Lookup3 lookup3 = new Lookup3(PARTITION_SEED);
    private byte[] littleEndian = new byte[Long.BYTES];

    KeyHash(Kind kind) {
        this.kind = kind;
    }

    long of(byte[] bytes, int start, int end) {
        return switch (kind) {
            case BOOL, INT2, INT4, INT8, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                ofInteger(KeyValues.integer(bytes, start, end));
            case FLOAT4, FLOAT8 -> ofFloat(KeyValues.floating(bytes, start, end));
            case NUMERIC -> ofNumeric(bytes, start, end);
            case TEXT, VARCHAR, UUID, BYTEA -> lookup3.ofBytes(bytes, start, end);
            case BPCHAR -> lookup3.ofBytes(bytes, start, KeyValues.unpaddedEnd(bytes, start, end));
            case ENUM, JSON, JSONB, OTHER -> throw new IllegalStateException("There is no hash for " + kind);
        };
    }

    /// Folds the halves so that a value hashes alike in every width that holds it.
    private long ofInteger(long value) {
        int high = (int) (value >> Integer.SIZE);
        return lookup3.ofInt((int) value ^ (value >= 0 ? high : ~high));
    }

    private long ofFloat(double value) {
        if (value == 0) {
            return PARTITION_SEED;
        }
        // doubleToLongBits gives every NaN the one pattern that the server gives it.
        BigEndian.setLong(littleEndian, 0, Long.reverseBytes(Double.doubleToLongBits(value)));
        return lookup3.ofBytes(littleEndian, 0, Long.BYTES);
    }

    /// Neither the sign nor the scale counts.
    private long ofNumeric(byte[] bytes, int start, int end) {
        return switch (KeyValues.numericClass(bytes, start)) {
            case KeyValues.ZERO -> PARTITION_SEED - 1;
            case KeyValues.POSITIVE, KeyValues.NEGATIVE ->
                ofDigits(bytes, start + KeyValues.NUMERIC_HEADER_BYTES, end) ^ KeyValues.numericWeight(bytes, start);
            default -> PARTITION_SEED;
        };
    }

    private long ofDigits(byte[] bytes, int start, int end) {
        int length = end - start;
        if (littleEndian.length < length) {
            littleEndian = new byte[2 * length];
        }
        for (int offset = 0; offset < length; offset += Short.BYTES) {
            littleEndian[offset] = bytes[start + offset + 1];
            littleEndian[offset + 1] = bytes[start + offset];
        }
        return lookup3.ofBytes(littleEndian, 0, length);
    }
}
