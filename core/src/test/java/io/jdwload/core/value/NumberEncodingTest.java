package io.jdwload.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.table.ColumnType.Kind;
import java.math.BigDecimal;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberEncodingTest {
    private static final String ALPHABET = "0123456789+-._eExXoObaf \t/:é";

    @AutoClose
    private static final Oracle ORACLE = new Oracle();

    private final Spellings make = new Spellings();

    @ParameterizedTest
    @EnumSource(names = {"INT2", "INT4", "INT8"})
    void integersMeanWhatTheyMeanToTheServer(Kind kind) {
        String examples = """
                0|-0|+7|007| 7 |32767|32768|-32768|-32769|2147483647|2147483648|-2147483648|-2147483649|99999999|100000000
                9223372036854775807|9223372036854775808|-9223372036854775808|-9223372036854775809|18446744073709551617
                0x7fff|0x8000|-0x8000|0X_fF|0o17|0b101|0b2|0x|-0x8000000000000000|1_000|_1|1_|1__0|1.5|1e3|-|- 1|.0|1.0_0""";
        compare(kind, kind.name())
                .excusing(spelling -> spelling.matches("\\s*[+-]?\\d[\\d_]*\\.0*\\s*"))
                .check(make.of(
                        examples,
                        1_000,
                        ALPHABET,
                        () -> make.sign()
                                + make.pick("", "", "", "", "0x", "0o")
                                + make.digits(1, make.between(1, 20))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2008.0", "2008.000", "2008.", " +2008.0 "})
    void aWholeNumberWrittenAsAFloatIsAnInteger(String spelling) throws InvalidValue {
        assertThat(Fields.encode(Kind.INT4, spelling)).isEqualTo(Fields.encode(Kind.INT4, "2008"));
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT4", "FLOAT8"})
    void floatsRoundAndOverflowAsOnTheServer(Kind kind) {
        String examples = """
                0|-0|-0.0|0e999999999999|.5|5.|.|e1|1e|1e+|1d|1f|1_0| 1.5 |NaN|-nan|nan(1)|nan(|inf|+INF|-Infinity|infinit
                3.4028235e38|3.4028236e38|1.4e-45|7e-46|7.1e-46|1.7976931348623157e308|1.7976931348623159e308|4.9e-324|2e-324
                2.2250738585072011e-308|1e-99999999999|1e99999999999|7.038531e-26|0x10|0x1.8p1|0x.8|0x|0x1p|0x1p-2000|0x0p0|0xep-9999""";
        compare(kind, kind.name()).check(make.of(examples, 2_000, ALPHABET + "pn", () -> switch (make.below(5)) {
            case 0 -> Double.toString(Double.longBitsToDouble(make.bits()));
            case 1 -> Float.toString(Float.intBitsToFloat((int) make.bits()));
            case 2 -> nearHalfway(kind);
            default -> decimal() + make.oneIn(2, "e" + make.between(-330, 310) / make.between(1, 8));
        }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "numeric",
                "numeric(15,2)",
                "numeric(8,2)",
                "numeric(5)",
                "numeric(3,3)",
                "numeric(2,-3)",
                "numeric(3,5)",
                "numeric(40,17)"
            })
    void numericsRoundAndOverflowAsOnTheServer(String sqlType) {
        String examples = """
                0|-0|-0.0|0.000|-0.001|2.345|-2.345|0.000012|1e4|1E+4|999999.995|999999.994|99499|99500|0.0099949|.5|5.|.|1e|1 0
                NaN| nan |+NaN|-inf|Infinity|+infinity|1e131071|1e131072|1e-16383|1e-16384|0e-16384|0e200000|1e9999999999|0e1073741824
                0xff|-0b1_1|0o_7|0x|0x1.5|0xffffffffffffffffffff|1_000.000_1|1._5|1_.5|1e1_0|1e_1|12345678.1234567|10000.0001""";
        compare(Kind.NUMERIC, sqlType)
                .check(make.of(examples, 800, ALPHABET, () -> decimal() + make.oneIn(4, "e" + make.between(-25, 25))));
    }

    private Comparison compare(Kind kind, String sqlType) {
        // Before version 16 there are no prefixes or underscores, and an exponent may start with a blank.
        return new Comparison(ORACLE, kind, sqlType)
                .excusing(spelling -> ORACLE.majorVersion() < 16
                        && !sqlType.startsWith("FLOAT")
                        && spelling.matches("(?is).*(_|0[xob]|e\\s|e1073741824).*"));
    }

    private String decimal() {
        return make.sign()
                + make.digits(0, make.between(1, 20))
                + make.pick("", ".", ".", ".")
                + make.digits(0, make.between(1, 20));
    }

    /// Where a parser that rounds twice, or reads too few digits, goes wrong.
    private String nearHalfway(Kind kind) {
        double value = Math.scalb(1 + Math.abs(make.bits() / 0x1p63), make.between(-60, 60));
        BigDecimal halfway = kind == Kind.FLOAT4
                ? new BigDecimal((float) value).add(new BigDecimal(Math.ulp((float) value) / 2))
                : new BigDecimal(value).add(new BigDecimal(Math.ulp(value) / 2));
        return halfway.add(halfway.ulp().movePointLeft(3).multiply(BigDecimal.valueOf(make.between(-1, 1))))
                .toString();
    }
}
