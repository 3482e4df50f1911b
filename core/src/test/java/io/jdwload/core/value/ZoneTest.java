package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneTest {
    private static final ColumnType TIMESTAMPTZ = ColumnType.of(Kind.TIMESTAMPTZ);

    private final List<String> questions = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "UTC, TIMESTAMPTZ, 2024-01-01 10:00:00",
        "Etc/UTC, TIMESTAMPTZ, 1 January 2024",
        "Europe/Berlin, TIMESTAMPTZ, 2024-01-01 10:00:00+01",
        "Europe/Berlin, TIMESTAMPTZ, 20240101T1000Z",
        "Europe/Berlin, TIMESTAMP, 2024-01-01 10:00:00",
        "Europe/Berlin, DATE, 1 January 2024"
    })
    void aValueThatNeedsNoZoneAsksForNone(String timeZone, Kind kind, String text) throws InvalidValue {
        Fields.encode(ColumnType.of(kind), rules(timeZone), text.getBytes(UTF_8));

        assertThat(questions).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"unknown", "n/a", "12 Main Street", "2024-02-30 Europe/Berlin"})
    void textThatIsNoTimestampAnywayAsksForNoZone(String text) {
        Fields.refusal(TIMESTAMPTZ, rules("Europe/Berlin"), text.getBytes(UTF_8));

        assertThat(questions).isEmpty();
    }

    @Test
    void encodersWithTheSameRulesShareTheirAnswers() throws InvalidValue {
        ValueRules rules = rules("Europe/Berlin");

        for (String text : List.of("2000-01-01 01:00", "2001-01-01", "2000-01-01 Japan", "2001-01-01 JAPAN")) {
            Fields.encode(TIMESTAMPTZ, rules, text.getBytes(UTF_8));
        }

        assertThat(questions).containsExactly(" 0", "japan 0");
    }

    @Test
    void withoutAZoneOnlyTimestampsThatHaveAnOffsetLoad() throws InvalidValue {
        assertThat(Fields.encode(TIMESTAMPTZ, rules(""), "2000-01-01 01:00+01".getBytes(UTF_8)))
                .isEqualTo("0000000000000000");
        assertThat(Fields.refusal(TIMESTAMPTZ, rules(""), "2000-01-01 01:00:00".getBytes(UTF_8)))
                .hasMessageContaining("--timezone");
    }

    @Test
    void aZoneThatTheSourceLacksStopsTheLoadThoughTheJdkKnowsIt() {
        ValueRules rules = new ValueRules("Europe/Berlin", Set.of());

        assertThatThrownBy(() -> Fields.encode(TIMESTAMPTZ, rules, "2024-01-01".getBytes(UTF_8)))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("--timezone");
    }

    private ValueRules rules(String timeZone) {
        return new ValueRules(timeZone, Set.of()).asking((zone, span) -> {
            questions.add(zone + " " + span);
            return Map.of(0, 3_600);
        });
    }
}
