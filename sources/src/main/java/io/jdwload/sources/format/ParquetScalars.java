package io.jdwload.sources.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import io.jdwload.core.table.ColumnType.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.IntToLongFunction;

/// Writes Parquet's simple values so that PostgreSQL's types read them back exactly.
final class ParquetScalars {
    /// Every whole number below this is a double.
    private static final double EXACT_WHOLE_NUMBERS = 0x1p53;

    private ParquetScalars() {}

    /// @param target the type that the values are bound for
    static ParquetValues of(PrimitiveNode node, ColumnReader column, Kind target) {
        return switch (node.type()) {
            case BOOLEAN -> {
                boolean[] values = column.getBooleans();
                yield (index, json) -> json.writeBoolean(values[index]);
            }
            case INT32 -> {
                int[] values = column.getInts();
                long mask = isUnsigned(node) ? 0xFFFF_FFFFL : -1;
                yield integers(node, index -> values[index] & mask, target);
            }
            case INT64 -> {
                long[] values = column.getLongs();
                yield integers(node, index -> values[index], target);
            }
            case FLOAT -> {
                float[] values = column.getFloats();
                yield (index, json) -> writeFloat(values[index], target, json);
            }
            case DOUBLE -> {
                double[] values = column.getDoubles();
                yield (index, json) -> writeDouble(values[index], json);
            }
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                byte[] bytes = column.getBinaryValues();
                int[] offsets = column.getBinaryOffsets();
                Binary binary = binary(node, target);
                yield (index, json) -> binary.write(bytes, offsets[index], offsets[index + 1] - offsets[index], json);
            }
        };
    }

    private interface Binary {
        void write(byte[] bytes, int start, int length, JsonGenerator json) throws IOException;
    }

    private static boolean isUnsigned(PrimitiveNode node) {
        return node.logicalType() instanceof LogicalType.IntType type && !type.isSigned();
    }

    private static ParquetValues integers(PrimitiveNode node, IntToLongFunction values, Kind target) {
        Speller speller = new Speller();
        return switch (node.logicalType()) {
            case LogicalType.DecimalType type ->
                (index, json) ->
                        speller.decimal(values.applyAsLong(index), type.scale()).writeNumber(json);
            case LogicalType.DateType _ ->
                (index, json) -> speller.date(values.applyAsLong(index)).writeString(json);
            case LogicalType.TimeType type -> {
                long perSecond = perSecond(type.unit());
                // Of the types for a time of day, only timetz has a use for the offset.
                boolean utc = type.isAdjustedToUTC() && target == Kind.OTHER;
                yield (index, json) ->
                        speller.time(values.applyAsLong(index), perSecond, utc).writeString(json);
            }
            case LogicalType.TimestampType type -> {
                long perSecond = perSecond(type.unit());
                yield (index, json) -> speller.timestamp(
                                0, values.applyAsLong(index), perSecond, type.isAdjustedToUTC())
                        .writeString(json);
            }
            case LogicalType.IntType type
            when !type.isSigned() && node.type() == PhysicalType.INT64 ->
                (index, json) -> json.writeNumber(Long.toUnsignedString(values.applyAsLong(index)));
            case null, default -> (index, json) -> json.writeNumber(values.applyAsLong(index));
        };
    }

    private static long perSecond(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 1_000;
            case MICROS -> 1_000_000;
            case NANOS -> Speller.NANOS_PER_SECOND;
        };
    }

    private static Binary binary(PrimitiveNode node, Kind target) {
        Speller speller = new Speller();
        if (node.type() == PhysicalType.INT96) {
            return (bytes, start, length, json) -> {
                ByteBuffer value = littleEndian(bytes, start, length);
                long nanos = value.getLong();
                long day = (long) value.getInt() - Speller.JULIAN_DAY_OF_EPOCH;
                speller.timestamp(day, nanos, Speller.NANOS_PER_SECOND, true).writeString(json);
            };
        }
        Binary hex = (bytes, start, length, json) ->
                json.writeString("\\x" + HexFormat.of().formatHex(bytes, start, start + length));
        // Bytes that are not UTF-8 pass unchanged, and make their row a reject.
        Binary text = (bytes, start, length, json) -> json.writeUTF8String(bytes, start, length);
        return switch (node.logicalType()) {
            case LogicalType.DecimalType type ->
                (bytes, start, length, json) -> {
                    BigInteger unscaled = new BigInteger(bytes, start, length);
                    if (unscaled.bitLength() < Long.SIZE) {
                        speller.decimal(unscaled.longValue(), type.scale()).writeNumber(json);
                    } else {
                        json.writeNumber(new BigDecimal(unscaled, type.scale()).toPlainString());
                    }
                };
            case LogicalType.Float16Type _ ->
                (bytes, start, length, json) -> writeFloat(
                        Float.float16ToFloat(littleEndian(bytes, start, length).getShort()), target, json);
            // Apache's writer marks an interval as of unknown type. Any other column of that type has no values.
            case LogicalType.IntervalType _, LogicalType.NullType _ ->
                (bytes, start, length, json) -> {
                    ByteBuffer value = littleEndian(bytes, start, length);
                    json.writeString(
                            Integer.toUnsignedLong(value.getInt()) + " months " + Integer.toUnsignedLong(value.getInt())
                                    + " days " + Integer.toUnsignedLong(value.getInt()) + " milliseconds");
                };
            case LogicalType.UuidType _
            when target != Kind.BYTEA ->
                (bytes, start, length, json) -> {
                    ByteBuffer value = ByteBuffer.wrap(bytes, start, length);
                    json.writeString(new UUID(value.getLong(), value.getLong()).toString());
                };
            case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
                target == Kind.BYTEA ? hex : text;
            // Some writers do not say that their strings are strings.
            case null -> target == Kind.BYTEA || target == Kind.JSONB || target == Kind.JSON ? hex : text;
            default -> hex;
        };
    }

    private static ByteBuffer littleEndian(byte[] bytes, int start, int length) {
        return ByteBuffer.wrap(bytes, start, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// The shortest digits of a float would be another number in a wider type.
    private static void writeFloat(float value, Kind target, JsonGenerator json) throws IOException {
        if (target == Kind.FLOAT8 || isWhole(value)) {
            writeDouble(value, json);
        } else {
            json.writeNumber(value);
        }
    }

    /// Data frames hold integers as doubles once one is missing, and no integer type reads `1.2345678E7`.
    private static void writeDouble(double value, JsonGenerator json) throws IOException {
        if (isWhole(value)) {
            json.writeNumber((long) value);
        } else {
            json.writeNumber(value);
        }
    }

    /// Negative zero is not.
    private static boolean isWhole(double value) {
        return Math.abs(value) < EXACT_WHOLE_NUMBERS && Double.compare(value, (double) (long) value) == 0;
    }
}
