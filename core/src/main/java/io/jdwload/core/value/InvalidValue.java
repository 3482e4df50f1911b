package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.ColumnType;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;

/// A field is not a value of its column's type. Bad rows are ordinary input, so this carries no stack trace.
public final class InvalidValue extends Exception {
    private static final int EXCERPT_CHARACTERS = 40;

    private final RejectCode code;

    private InvalidValue(RejectCode code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    /// `problem` continues a sentence that starts with the quoted value.
    static InvalidValue of(RejectCode code, byte[] source, int start, int end, String problem) {
        return new InvalidValue(code, excerpt(source, start, end) + " " + problem);
    }

    /// The text is no spelling of the type. Bytes that are not text at all are the likelier cause, so they come first.
    static InvalidValue malformed(ColumnType type, byte[] source, int start, int end) {
        return Utf8.isValid(source, start, end)
                ? of(RejectCode.INVALID_VALUE, source, start, end, "is not a valid " + nameOf(type))
                : badEncoding(source, start, end);
    }

    static InvalidValue outOfRange(ColumnType type, byte[] source, int start, int end) {
        RejectCode code = type.isText() ? RejectCode.VALUE_TOO_LONG : RejectCode.VALUE_OUT_OF_RANGE;
        return of(code, source, start, end, "does not fit in " + nameOf(type));
    }

    static InvalidValue badEncoding(byte[] source, int start, int end) {
        int bad = Utf8.firstInvalid(source, start, end);
        String problem = source[bad] == 0 ? "holds a NUL" : "is not valid UTF-8";
        return of(RejectCode.INVALID_ENCODING, source, start, end, problem + " at byte " + (bad - start + 1));
    }

    public RejectCode code() {
        return code;
    }

    /// One line that quotes the start of the value, such as `"3000000000" does not fit in integer`.
    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    private static String excerpt(byte[] source, int start, int end) {
        StringBuilder excerpt = new StringBuilder("\"");
        int position = start;
        for (int shown = 0; position < end && shown < EXCERPT_CHARACTERS; shown++) {
            int length = Utf8.characterLength(source, position, end);
            String character = new String(source, position, length, UTF_8);
            if (length > 0 && isPrintable(character.codePointAt(0))) {
                excerpt.append(character);
                position += length;
            } else {
                excerpt.append("\\x").append(HexFormat.of().toHexDigits(source[position++]));
            }
        }
        return excerpt.append(position < end ? "\"..." : "\"").toString();
    }

    private static boolean isPrintable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    private static String nameOf(ColumnType type) {
        return switch (type.kind()) {
            case BOOL -> "boolean";
            case INT2 -> "smallint";
            case INT4 -> "integer";
            case INT8 -> "bigint";
            case FLOAT4 -> "real";
            case FLOAT8 -> "double precision";
            case NUMERIC ->
                Modifiers.isPresent(type)
                        ? "numeric(%s,%s)".formatted(Modifiers.precision(type), Modifiers.scale(type))
                        : "numeric";
            case VARCHAR -> "varchar(" + Modifiers.characters(type) + ")";
            case BPCHAR -> "char(" + Modifiers.characters(type) + ")";
            case ENUM -> "label of the column's enum";
            case TEXT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID, BYTEA, JSON, JSONB, OTHER ->
                type.kind().name().toLowerCase(Locale.ROOT);
        };
    }
}
