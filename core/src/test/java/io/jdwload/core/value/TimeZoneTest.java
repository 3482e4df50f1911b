package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeZoneTest {
    private static final ColumnType TIMESTAMPTZ = ColumnType.of(Kind.TIMESTAMPTZ);
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    @AutoClose
    private static final Oracle ORACLE = new Oracle();

    private final Spellings make = new Spellings();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Europe/Berlin",
                "america/new_york",
                "Australia/Lord_Howe",
                "Europe/Dublin",
                "Pacific/Apia",
                "America/Sao_Paulo",
                "Europe/Moscow"
            })
    void skippedAndRepeatedTimesResolveAsOnTheServer(String zone) {
        ValueRules rules = ORACLE.useZone(zone);
        ZoneId id = ZoneId.of(ORACLE.column("SHOW TimeZone").getFirst());
        List<String> spellings = new ArrayList<>(
                List.of("1800-01-01 12:00", "0500-07-01 BC", "200000-07-01 12:00", "200000-01-01 12:00"));
        for (int year : new int[] {1980, 1996, 2011, 2014, 2024, 2037, 2099, 2100, 2499, 2500, 9000}) {
            spellings.addAll(aroundNextChanges(id, year, 2));
        }
        new Comparison(ORACLE, Kind.TIMESTAMPTZ, "timestamptz", rules).check(spellings);
    }

    @Test
    void everyZoneOfTheServerCanBeNamedInAValue() {
        ValueRules rules = ORACLE.useZone("UTC");
        List<String> spellings = new ArrayList<>();
        for (String name :
                ORACLE.column("SELECT name FROM pg_timezone_names WHERE name !~ '^(posix|right/|localtime)'")) {
            // Years on which editions of the zone database agree.
            spellings.addAll(make.many(2, () -> localTime(2012, 2021) + " " + name));
        }
        new Comparison(ORACLE, Kind.TIMESTAMPTZ, "timestamptz", rules)
                .excusing(spelling -> spelling.contains("/")
                        && !ZoneId.getAvailableZoneIds().contains(spelling.substring(spelling.lastIndexOf(' ') + 1)))
                .check(spellings);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UTC+3",
                "<+03>-03",
                "+05:30",
                "-7",
                "5.5",
                "EST",
                "abc5def",
                "CET-1CEST,M3.5.0,M10.5.0/3",
                "<-04>4<-03>,M9.1.6/24,M4.1.6/24",
                "AAA3BBB1,J60/-1,300/1:30"
            })
    void posixZonesAndPlainHoursMeanWhatTheyMeanToTheServer(String zone) {
        ValueRules rules = ORACLE.useZone(zone);
        List<String> spellings = new ArrayList<>(make.many(100, () -> localTime(1910, 3000)));
        for (String day : List.of("02-29", "03-01", "03-10", "03-31", "04-06", "09-08", "10-27", "11-03")) {
            IntStream.of(0, 1, 2, 3, 22, 23).forEach(hour -> spellings.add("2024-%s %02d:15".formatted(day, hour)));
        }
        new Comparison(ORACLE, Kind.TIMESTAMPTZ, "timestamptz", rules).check(spellings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Moscow", "Europe/Minsk", "Asia/Shanghai", "Asia/Pyongyang", "Europe/Dublin"})
    void anAbbreviationNeverGivesAnotherInstantThanOnTheServer(String zone) {
        ValueRules rules = ORACLE.useZone(zone);
        List<String> spellings = new ArrayList<>(List.of("2016-06-01 12:00 KST", "1916-06-01 12:00 IST"));
        for (String abbreviation : new TreeSet<>(rules.zoneAbbreviations().keySet())) {
            spellings.addAll(make.many(4, () -> localTime(1996, 2022) + " " + abbreviation));
        }
        aroundNextChanges(ZoneId.of("Europe/Moscow"), 2010, 4).forEach(time -> spellings.add(time + " MSK"));
        new Comparison(ORACLE, Kind.TIMESTAMPTZ, "timestamptz", rules)
                .excusing(spelling -> switch (zone) {
                    case "Europe/Minsk" -> spelling.matches("201[1-4].* MSK");
                    case "Asia/Pyongyang" -> spelling.matches("201[5-8].* KST");
                    case "Europe/Dublin" -> spelling.equals("1916-06-01 12:00 IST");
                    default -> false;
                })
                .check(spellings);
    }

    @Test
    void withoutAZoneOnlyTimestampsThatHaveAnOffsetLoad() throws InvalidValue {
        ValueRules unknown = new ValueRules("", Map.of());

        assertThat(Fields.encode(TIMESTAMPTZ, unknown, "2000-01-01 01:00+01".getBytes(UTF_8)))
                .isEqualTo("0000000000000000");
        assertThat(Fields.refusal(TIMESTAMPTZ, unknown, "2000-01-01 01:00:00".getBytes(UTF_8)))
                .hasMessageContaining("--timezone");
    }

    @Test
    void anUnknownZoneStopsOnlyALoadThatNeedsIt() throws InvalidValue {
        ValueRules rules = new ValueRules("Mars/Olympus", Map.of());

        assertThatThrownBy(() -> new ValueEncoder(TIMESTAMPTZ, rules))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("Mars/Olympus", "--timezone");
        assertThat(Fields.encode(ColumnType.of(Kind.DATE), rules, "2000-01-02".getBytes(UTF_8)))
                .isEqualTo("00000001");
    }

    private String localTime(int firstYear, int lastYear) {
        return "%d-%02d-%02d %02d:30:00"
                .formatted(make.between(firstYear, lastYear), make.between(1, 12), make.between(1, 28), make.below(24));
    }

    private static List<String> aroundNextChanges(ZoneId zone, int year, int count) {
        return Stream.iterate(
                        zone.getRules().nextTransition(Instant.parse(year + "-01-01T00:00:00Z")),
                        Objects::nonNull,
                        (ZoneOffsetTransition change) -> zone.getRules().nextTransition(change.getInstant()))
                .limit(count)
                .flatMap(change -> Stream.of(change.getDateTimeBefore(), change.getDateTimeAfter()))
                .flatMap(edge -> IntStream.of(-1, 0, 1, 900).mapToObj(edge::plusSeconds))
                .map(LOCAL::format)
                .toList();
    }
}
