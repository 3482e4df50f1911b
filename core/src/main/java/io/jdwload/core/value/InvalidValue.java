package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.text.Utf8;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/// A field is not a value of its column's type. Bad rows are ordinary input, so this carries no stack trace.
public final class InvalidValue extends Exception {
    private static final int EXCERPT_CHARACTERS = 40;

    /// Digits with a comma among them, or with a group of three after a point, a space or an apostrophe.
    private static final Pattern PUNCTUATED_NUMBER = Pattern.compile(
            "\\h*+[-+]?(?=.{0,60}(,\\d|\\d[.'\u2019\\h]\\d{3}(?!\\d)))[\\d,.'\u2019\\h]{2,60}([eE][-+]?\\d+)?");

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
        if (!Utf8.isValid(source, start, end)) {
            return badEncoding(source, start, end);
        }
        return type.isNumber()
                        && PUNCTUATED_NUMBER
                                .matcher(new String(source, start, end - start, UTF_8))
                                .matches()
                ? ambiguousNumber(type, source, start, end)
                : of(RejectCode.INVALID_VALUE, source, start, end, "is not a valid " + nameOf(type));
    }

    static InvalidValue ambiguousNumber(ColumnType type, byte[] source, int start, int end) {
        return of(
                RejectCode.AMBIGUOUS_NUMBER,
                source,
                start,
                end,
                "is not a valid " + nameOf(type) + "; check --decimal-comma and --thousands-separator");
    }

    static InvalidValue outOfRange(ColumnType type, byte[] source, int start, int end) {
        RejectCode code = type.isText() ? RejectCode.VALUE_TOO_LONG : RejectCode.VALUE_OUT_OF_RANGE;
        return of(code, source, start, end, "does not fit in " + nameOf(type));
    }

    public static InvalidValue badEncoding(byte[] source, int start, int end) {
        int bad = Utf8.firstInvalid(source, start, end);
        String problem = source[bad] == 0 ? "holds a NUL" : "is not valid UTF-8";
        return of(
                RejectCode.INVALID_ENCODING,
                source,
                start,
                end,
                problem + " at byte " + (bad - start + 1) + "; check -e");
    }

    InvalidValue adding(String detail) {
        return new InvalidValue(code, getMessage() + detail);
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
