package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InvalidValueTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT4        | -1     | 3000000000   | VALUE_OUT_OF_RANGE | does not fit in integer
            INT4        | -1     | 1.5          | INVALID_VALUE      | is not a valid integer
            FLOAT4      | -1     | 1e-50        | VALUE_OUT_OF_RANGE | does not fit in real
            NUMERIC     | 524294 | 999999.995   | VALUE_OUT_OF_RANGE | does not fit in numeric(8,2)
            VARCHAR     | 7      | café         | VALUE_TOO_LONG     | does not fit in varchar(3)
            DATE        | -1     | 2023-02-29   | INVALID_VALUE      | is not a valid date
            DATE        | -1     | 9999999-1-1  | VALUE_OUT_OF_RANGE | does not fit in date
            DATE        | -1     | 03/04/2024   | AMBIGUOUS_DATE     | depends on the order of day, month and year; give it with -D
            DATE        | -1     | 13/04/2024   | AMBIGUOUS_DATE     | depends on the order of day, month and year; give it with -D
            TIMESTAMP   | -1     | 08-Jan-09    | AMBIGUOUS_DATE     | depends on the order of day, month and year; give it with -D
            TIMESTAMPTZ | -1     | now          | INVALID_VALUE      | depends on when it is loaded
            DATE        | -1     | Yesterday    | INVALID_VALUE      | depends on when it is loaded
            TIMESTAMP   | 0      | 294276-12-31 23:59:59.9 | VALUE_OUT_OF_RANGE | does not fit in timestamp
            """)
    void aRefusalQuotesTheValueAndSaysWhy(Kind kind, int modifier, String text, RejectCode code, String problem) {
        InvalidValue refusal =
                Fields.refusal(new ColumnType(kind, modifier, List.of()), Fields.UTC, text.getBytes(UTF_8));

        assertThat(refusal.code()).isEqualTo(code);
        assertThat(refusal).hasMessage("\"" + text + "\" " + problem);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void badBytesAndNulAreAnEncodingProblemInEveryType(Kind kind) {
        InvalidValue latin1 = Fields.refusal(ColumnType.of(kind), Fields.UTC, new byte[] {'c', 'a', 'f', (byte) 0xE9});
        InvalidValue nul = Fields.refusal(kind, "1\0");

        assertThat(List.of(latin1.code(), nul.code())).containsOnly(RejectCode.INVALID_ENCODING);
        assertThat(latin1).hasMessage("\"caf\\xe9\" is not valid UTF-8 at byte 4; check -e");
        assertThat(nul).hasMessage("\"1\\x00\" holds a NUL at byte 2; check -e");
    }

    @Test
    void theMessageIsOneShortPrintableLine() {
        InvalidValue refusal = Fields.refusal(Kind.INT4, "a\n\u001b" + "😀".repeat(10_000));

        assertThat(refusal).hasMessage("\"a\\x0a\\x1b" + "😀".repeat(37) + "\"... is not a valid integer");
        assertThat(refusal.getStackTrace()).isEmpty();
    }
}
