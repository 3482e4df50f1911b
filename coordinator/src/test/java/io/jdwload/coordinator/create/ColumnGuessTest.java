package io.jdwload.coordinator.create;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.value.DateOrder;
import io.jdwload.core.value.Spelling;
import io.jdwload.core.value.ValueRules;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnGuessTest {
    private static final ValueRules UTC = new ValueRules("UTC", Set.of("UTC", "Z"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0;-12;;999999999999999999                              | bigint
            1;2.50;-0.5;.5;1e-05;1.5E10                            | numeric
            true;FALSE;True                                        | boolean
            2024-02-29;2024/3/1;5-Jan-2024;January 5, 2024         | date
            2024-02-29;2024-03-01T10:00;2024-03-01 1:02:03.123456000 | timestamp
            2024-03-01T10:00:00Z;2024-03-01 10:00:00+05:30         | timestamptz
            09:30:00;23:59:59.5                                    | time
            123e4567-e89b-12d3-a456-426614174000                   | uuid
            """)
    void plainValuesGetTheirType(String values, String type) {
        assertThat(typeOf(Spelling.POSTGRES, values.split(";"))).isEqualTo(type);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1;007",
                "1;+44",
                "1;-0",
                "00.5",
                "1234567890123456789",
                "12E4",
                "0x1F",
                "1_000",
                "1,000",
                " 1",
                "1.",
                "NaN",
                "Infinity",
                "F;F",
                "yes;no",
                "t;f",
                "03/04/2024",
                "24-01-05",
                "2024.1.5",
                "2023-02-29",
                "0000-00-00",
                "today",
                "2024-03-01 10:00:00.1234567",
                "2024-03-01 24:00:00",
                "2024-03-01 23:59:60",
                "12:30",
                "1;2024-01-01",
                "2024-03-01 10:00;2024-03-01 10:00Z",
                "2024-03-01 10:00 EST",
                "123e4567e89b12d3a456426614174000",
                "{}",
                "١٢"
            })
    void whatATypeWouldChangeOrRefuseStaysText(String values) {
        assertThat(typeOf(Spelling.POSTGRES, values.split(";"))).isEqualTo("text");
    }

    @Test
    void aStatedSpellingSettlesDatesAndNumbers() {
        Spelling german = new Spelling(DateOrder.DMY, true, ".", false);

        assertThat(typeOf(german, "03/04/2024", "1.5.2024")).isEqualTo("date");
        assertThat(typeOf(german, "03/04/24")).isEqualTo("text");
        assertThat(typeOf(german, "04/25/2024")).isEqualTo("text");
        assertThat(typeOf(german, "1.234.567", "12")).isEqualTo("bigint");
        assertThat(typeOf(german, "1.234,50")).isEqualTo("numeric");
        assertThat(typeOf(german, "1.5")).isEqualTo("text");
    }

    @Test
    void aWholeNumberPrintsAsItWasWrittenAndADecimalKeepsItsDigits() {
        long seed = 4;
        Random random = new Random(seed);
        int numbers = 0;
        for (int round = 0; round < 3000; round++) {
            String value = random.ints(1 + random.nextInt(6), 0, 12)
                    .mapToObj(index -> "0011279-+. e".substring(index, index + 1))
                    .collect(Collectors.joining());
            String type = typeOf(Spelling.POSTGRES, value);
            if (type.equals("bigint")) {
                assertThat(Long.toString(Long.parseLong(value)))
                        .as("seed %d", seed)
                        .isEqualTo(value);
                numbers++;
            } else if (type.equals("numeric") && !value.contains("e")) {
                assertThat(new BigDecimal(value).abs().toPlainString())
                        .as("seed %d", seed)
                        .isEqualTo(value.replace("-", "").replaceFirst("^\\.", "0."));
            }
        }
        assertThat(numbers).isGreaterThan(100);
    }

    /// Each value is seen by a guess of its own, as if by another thread.
    private static String typeOf(Spelling spelling, String... values) {
        FieldRules rules = new FieldRules(List.of(), false, spelling, Map.of(), Map.of());
        ColumnGuess all = new ColumnGuess("c", rules, UTC, new RowBuffer(0));
        for (String value : values) {
            ColumnGuess one = new ColumnGuess("c", rules, UTC, new RowBuffer(0));
            byte[] bytes = value.getBytes(UTF_8);
            one.see(bytes, 0, bytes.length);
            all.merge(one);
        }
        return all.types().stream().findFirst().map(GuessedType::sql).orElse("text");
    }
}
