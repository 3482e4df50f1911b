package io.jdwload.core.value;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.text.Utf8;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Converts the fields of one column from text to PostgreSQL's binary form. For one thread at a time.
///
/// The text means what it means to the type's input function in PostgreSQL 18, except that a whole number may end in
/// `.0`, and that nothing is accepted whose value would depend on the clock or on `DateStyle`. A [Spelling] says how a
/// file differs from that.
public final class ValueEncoder {
    private static final byte JSONB_VERSION = 1;

    private final ColumnType type;
    private final Kind kind;
    private final int mostCharacters;
    private final boolean hexBytes;
    private final @Nullable NumberRespeller respeller;
    private final Cursor text = new Cursor();
    private final Lookup<String> labels = new Lookup<>();

    // One switch over final fields of final classes lets the compiler inline, as one interface with ten
    // implementations would not. Those that this column never uses cost a few bytes.
    private final IntegerParser integers;
    private final FloatParser floats;
    private final NumericEncoder numerics;
    private final TemporalParser temporals;
    private final JsonValidator json;

    public ValueEncoder(ColumnType type, ValueRules rules) {
        this(type, rules, Spelling.POSTGRES);
    }

    public ValueEncoder(ColumnType type, ValueRules rules, Spelling spelling) {
        this.type = type;
        this.kind = type.kind();
        this.mostCharacters =
                type.isText() && Modifiers.isPresent(type) ? Modifiers.characters(type) : Integer.MAX_VALUE;
        this.integers = new IntegerParser(type, spelling.respellsNumbers());
        this.floats = new FloatParser(type);
        this.numerics = new NumericEncoder(type);
        this.temporals = new TemporalParser(type, rules, spelling.dateOrder());
        this.json = new JsonValidator(kind == Kind.JSONB);
        this.respeller = type.isNumber() && spelling.respellsNumbers() ? new NumberRespeller(spelling) : null;
        this.hexBytes = spelling.hexBytes();
        type.enumLabels().forEach(label -> labels.put(label, label));
    }

    /// Appends one field, which is never NULL. A refused value appends nothing.
    ///
    /// A date or time may have to wait for the rules' [ZoneSource], and fails as that does.
    public void encode(byte[] source, int start, int end, RowBuffer target) throws InvalidValue {
        encode(source, start, end, false, target);
    }

    /// As [#encode(byte[], int, int, RowBuffer)].
    ///
    /// @param ascii whether the caller knows the bytes to be ASCII without NUL, so that text needs no validation
    public void encode(byte[] source, int start, int end, boolean ascii, RowBuffer target) throws InvalidValue {
        if (respeller == null) {
            encodeAsSpelt(source, start, end, ascii, target);
        } else {
            encodeRespelt(respeller, source, start, end, target);
        }
    }

    /// A refusal quotes the number as the file has it.
    private void encodeRespelt(NumberRespeller number, byte[] source, int start, int end, RowBuffer target)
            throws InvalidValue {
        if (!number.respell(source, start, end)) {
            throw InvalidValue.ambiguousNumber(type, source, start, end);
        }
        try {
            encodeAsSpelt(number.bytes(), NumberRespeller.START, number.end(), false, target);
        } catch (InvalidValue invalid) {
            throw invalid.code() == RejectCode.VALUE_OUT_OF_RANGE
                    ? InvalidValue.outOfRange(type, source, start, end)
                    : InvalidValue.malformed(type, source, start, end);
        }
    }

    private void encodeAsSpelt(byte[] source, int start, int end, boolean ascii, RowBuffer target) throws InvalidValue {
        switch (kind) {
            case INT2 -> target.putShort((short) integers.parse(source, start, end, Short.MAX_VALUE));
            case INT4 -> target.putInt((int) integers.parse(source, start, end, Integer.MAX_VALUE));
            case INT8 -> target.putLong(integers.parse(source, start, end, Long.MAX_VALUE));
            case FLOAT4 -> target.putInt(Float.floatToIntBits((float) floats.parse(source, start, end)));
            case FLOAT8 -> target.putLong(Double.doubleToLongBits(floats.parse(source, start, end)));
            case NUMERIC -> numerics.encode(source, start, end, target);
            case TEXT, VARCHAR, BPCHAR, OTHER -> encodeText(source, start, end, ascii, target);
            case DATE -> target.putInt(temporals.date(source, start, end));
            case TIME -> target.putLong(temporals.time(source, start, end));
            case TIMESTAMP, TIMESTAMPTZ -> target.putLong(temporals.timestamp(source, start, end));
            case JSON, JSONB -> encodeJson(source, start, end, ascii, target);
            case ENUM -> encodeLabel(source, start, end, target);
            case BOOL -> require(SimpleEncoders.tryBoolean(text.over(source, start, end), target), source, start, end);
            case UUID -> require(SimpleEncoders.tryUuid(text.over(source, start, end), target), source, start, end);
            case BYTEA ->
                require(SimpleEncoders.tryBytea(text.over(source, start, end), hexBytes, target), source, start, end);
        }
    }

    private void encodeText(byte[] source, int start, int end, boolean ascii, RowBuffer target) throws InvalidValue {
        requireText(source, start, end, ascii);
        // No text has more characters than bytes, so most need no counting.
        target.putBytes(source, start, end - start <= mostCharacters ? end : endOfWhatFits(source, start, end));
    }

    /// The SQL standard drops spaces beyond the column's length, and refuses anything else there.
    private int endOfWhatFits(byte[] source, int start, int end) throws InvalidValue {
        int fits = Utf8.skipCharacters(source, start, end, mostCharacters);
        for (int position = fits; position < end; position++) {
            if (source[position] != ' ') {
                throw InvalidValue.outOfRange(type, source, start, end);
            }
        }
        return fits;
    }

    private void encodeJson(byte[] source, int start, int end, boolean ascii, RowBuffer target) throws InvalidValue {
        requireText(source, start, end, ascii);
        if (!json.isValid(source, start, end)) {
            throw json.wasTooDeep()
                    ? InvalidValue.of(
                            RejectCode.VALUE_OUT_OF_RANGE,
                            source,
                            start,
                            end,
                            "is nested more than " + JsonValidator.DEEPEST_NESTING + " deep")
                    : InvalidValue.malformed(type, source, start, end);
        }
        int at = target.openField(1 + end - start);
        if (kind == Kind.JSONB) {
            target.bytes()[at++] = JSONB_VERSION;
        }
        System.arraycopy(source, start, target.bytes(), at, end - start);
        target.closeField(at + end - start);
    }

    private void encodeLabel(byte[] source, int start, int end, RowBuffer target) throws InvalidValue {
        require(labels.get(source, start, end) != null, source, start, end);
        target.putBytes(source, start, end);
    }

    private static void requireText(byte[] source, int start, int end, boolean ascii) throws InvalidValue {
        if (!ascii && !Utf8.isValid(source, start, end)) {
            throw InvalidValue.badEncoding(source, start, end);
        }
    }

    private void require(boolean wellFormed, byte[] source, int start, int end) throws InvalidValue {
        if (!wellFormed) {
            throw InvalidValue.malformed(type, source, start, end);
        }
    }
}
