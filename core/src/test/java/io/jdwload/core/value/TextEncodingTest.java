package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.text.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// The types that are neither numbers nor times.
class TextEncodingTest {
    @AutoClose
    private static final Oracle ORACLE = new Oracle();

    private final Spellings make = new Spellings();

    @ParameterizedTest
    @CsvSource({
        "TEXT,text",
        "VARCHAR,varchar",
        "VARCHAR,varchar(5)",
        "BPCHAR,char(1)",
        "BPCHAR,char(5)",
        "BPCHAR,bpchar"
    })
    void textIsMeasuredInCharactersAndLosesOnlyExcessSpaces(Kind kind, String sqlType) {
        String alphabet = "aN. \t\n\r\\\"é表😀\u0001";
        new Comparison(ORACLE, kind, sqlType)
                .check(make.of(
                        "|\\N|\\.|abcde   |abcde x",
                        300,
                        alphabet,
                        () -> make.text(alphabet, 0, 7) + make.text(" ", 0, 9)));
    }

    @Test
    void textIsValidExactlyWhenItIsStrictUtf8WithoutNul() {
        String edges =
                "\0\1a\u007f\u0080\u008f\u0090\u009f\u00a0\u00bf\u00c0\u00c1\u00c2\u00df\u00e0\u00e1\u00ed\u00ef\u00f0\u00f1\u00f4\u00f5\u00ff";
        for (String latin1 :
                make.many(100_000, () -> make.text("a", 0, 9) + make.text(edges, 1, 4) + make.text("a", 0, 9))) {
            byte[] bytes = latin1.getBytes(ISO_8859_1);
            boolean decodes = !UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), true)
                    .isError();
            assertThat(Utf8.isValid(bytes, 0, bytes.length))
                    .as(() -> HexFormat.of().formatHex(bytes))
                    .isEqualTo(decodes && !latin1.contains("\0"));
        }
    }

    @Test
    void booleansMeanWhatTheyMeanToTheServer() {
        String examples = "t|TRUE|tru|truee|f|False|y|yes|n|no|o|on|of|OFF|1|0|2|01| t |\ttrue\f|";
        new Comparison(ORACLE, Kind.BOOL, "bool")
                .check(make.of(examples, 500, "truefalsyno01 T", () -> make.text("tfyno01 ", 1, 2)));
    }

    @Test
    void uuidsMeanWhatTheyMeanToTheServer() {
        String examples = """
                A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11|{a0eebc99-9c0b4ef8-bb6d6bb9-bd380a11}|a0eebc999c0b4ef8bb6d6bb9bd380a11
                a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11|a0eebc999c0b4ef8bb6d6bb9bd380a11-| a0eebc999c0b4ef8bb6d6bb9bd380a11""";
        new Comparison(ORACLE, Kind.UUID, "uuid")
                .check(make.of(examples, 1_000, "09afAFgG-{} é", () -> new UUID(make.bits(), make.bits()).toString()));
    }

    @Test
    void byteaIsReadInBothForms() {
        new Comparison(ORACLE, Kind.BYTEA, "bytea")
                .check(make.of(
                        "|\\x|\\X00|\\x0|\\x 00 ff |\\x0 0|\\000\\377|\\400|\\|\\\\|é",
                        1_000,
                        "\\x0378afg \t\n\fé",
                        () -> make.pick(
                                "\\x" + make.text("0123456789abcdefABCDEF", 0, 12), make.text("\\\\01237aé", 0, 8))));
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "JSONB"})
    void jsonIsValidatedAsOnTheServer(Kind kind) {
        String examples = """
                | |{}|[]|[,]|[1,]|{"a"}|{"a":1,}|{1:2}|[}|[1}|{"a":1]|1 2|01|-|-0|1.|.5|1e|1E+2|1_0|tru|truex|TRUE|NaN|"|"\\x"|"\\u12"
                "\\u0000"|"\\ud83d\\ude00"|"\\ud83d"|"\\ude00"|"\\ud83dx"|"\\ud83d\\ud83d"|"\\ud83d\\n"|1e131071|1e131072|1e-16383|1e-16384""";
        new Comparison(ORACLE, kind, kind.name())
                .check(make.of(examples, 1_500, "{}[]:,\"\\u0d8e-+. \t\n\f\u007fé", () -> json(3)));
    }

    @ParameterizedTest
    @EnumSource(names = {"JSON", "JSONB"})
    void theServerTakesTheDeepestJsonThatIsAccepted(Kind kind) {
        int deepest = JsonValidator.DEEPEST_NESTING;
        new Comparison(ORACLE, kind, kind.name())
                .check(List.of(
                        "[".repeat(deepest) + "1" + "]".repeat(deepest),
                        "{\"a\":".repeat(deepest) + "1" + "}".repeat(deepest)));

        assertThat(Fields.refusal(kind, "[".repeat(1_000_000) + "]".repeat(1_000_000)))
                .hasMessageContaining("nested more than");
    }

    @Test
    void enumLabelsMatchExactly() {
        ORACLE.execute("CREATE TYPE mood AS ENUM ('sad', 'Sad', 'so so', 'fröhlich', '', 'a\\b')");
        new Comparison(ORACLE, Kind.ENUM, "mood")
                .check(make.of("sad|Sad|SAD|so so|sad |fröhlich||a\\b", 100, "sad ö", () -> make.text("sSad", 3, 3)));
    }

    @Test
    void otherTypesReachTheServerAsTheyWereWritten() {
        new Comparison(ORACLE, Kind.OTHER, "text[]")
                .check(List.of("{}", "{a,NULL}", "{\"tab\there\",\"back\\\\slash\",\"new\nline\",é}"));
    }

    private String json(int depth) {
        return make.oneIn(4, make.text(" \t\r\n", 1, 2))
                + switch (make.below(depth == 0 ? 3 : 6)) {
                    case 0 -> make.pick("true", "false", "null");
                    case 1 ->
                        make.oneIn(3, "-")
                                + make.below(1_000)
                                + make.oneIn(2, "." + make.digits(1, 5))
                                + make.oneIn(3, "e" + make.between(-20, 20));
                    case 2 -> jsonString();
                    case 3 -> "[" + several(() -> json(depth - 1)) + "]";
                    default -> "{" + several(() -> jsonString() + ":" + json(depth - 1)) + "}";
                };
    }

    private String several(Supplier<String> member) {
        return Stream.generate(member).limit(make.below(4)).collect(Collectors.joining(","));
    }

    private String jsonString() {
        return "\"" + make.text("ab é😀", 0, 3)
                + make.oneIn(3, make.pick("\\n", "\\\"", "\\\\", "\\/", "\\u00e9", "\\ud83d\\ude00", "\\u0000")) + "\"";
    }
}
