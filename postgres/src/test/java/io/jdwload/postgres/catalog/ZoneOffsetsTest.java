package io.jdwload.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.TestLogins;
import io.jdwload.testkit.TestDatabase;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Holds encoded timestamps against the server's own reading of them.
class ZoneOffsetsTest {
    private static final long SEED = Long.getLong("jdwload.seed", 2024);
    private static final ColumnType TIMESTAMPTZ = ColumnType.of(ColumnType.Kind.TIMESTAMPTZ);
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
    private static final List<String> DISTANT_TIMES = List.of(
            "4700-07-01 BC",
            "0500-01-01 BC",
            "1399-12-31 23:59:59",
            "1400-01-01",
            "1700-07-01",
            "2199-12-31 23:59:59",
            "2200-01-01",
            "2599-12-31 23:59:59",
            "2600-01-01",
            "200000-07-01 12:00",
            "294276-01-01 12:00");

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.create();

    private static final Logins ROLE = TestLogins.newRole(DATABASE);

    @AutoClose
    private static final Connection CONTROL = TestLogins.connect(ROLE);

    @AutoClose
    private static final Connection JUDGE = TestLogins.connect(ROLE);

    private final Random random = new Random(SEED);

    @Test
    void everyZoneOfTheServerCanBeNamedInAValue() throws Exception {
        ValueRules rules = rules("Asia/Kathmandu");
        for (String zone : DATABASE.column("SELECT name FROM pg_timezone_names WHERE name ~ '^[A-Z]'")) {
            // Editions of the zone database differ most over the years just ahead, and over those before 1970.
            List<String> times = new ArrayList<>(timesOf(2027, zone));
            times.addAll(timesOf(random.nextInt(1880, 1970), zone));
            times.addAll(timesOf(random.nextInt(2600, 9999), zone));
            assertSameInstants(rules, followedBy(zone, times));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/Vancouver",
                "Africa/Casablanca",
                "europe/berlin",
                "Australia/Lord_Howe",
                "Europe/Dublin",
                "Pacific/Apia",
                "Asia/Gaza",
                "CET",
                "UTC",
                "-7",
                "5.5",
                "abc5def",
                "CET-1CEST,M3.5.0,M10.5.0/3",
                "<-04>4<-03>,M9.1.6/24,M4.1.6/24"
            })
    void theLoadsOwnZoneHoldsForSkippedRepeatedAndDistantTimes(String zone) throws Exception {
        ValueRules rules = rules(zone);
        List<String> times = new ArrayList<>(DISTANT_TIMES);
        IntStream.of(1916, 1945, 2011, 2027, 2038, 2073, 2100, random.nextInt(1, 9999))
                .forEach(year -> times.addAll(timesOf(year, rules.timeZone())));

        assertSameInstants(rules, times);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " Australia/Lord_Howe", " abc5def", " MSK"})
    void everyHalfHourOfAYearAndTheSecondBeforeItAgree(String suffix) throws Exception {
        assertSameInstants(rules("America/Vancouver"), DATABASE.column("""
                SELECT time - before || '%s'
                FROM generate_series(timestamp '2014-01-01', '2015-01-01', '30 min') AS time,
                     unnest('{0 s, 1 s}'::interval[]) AS before""".formatted(suffix)));
    }

    @Test
    void everyAbbreviationMeansWhatItMeantAtTheTime() throws Exception {
        ValueRules rules = rules("Europe/Moscow");
        for (String abbreviation : new TreeSet<>(rules.zoneAbbreviations())) {
            assertSameInstants(rules, followedBy(abbreviation, timesOf(random.nextInt(1970, 2030), "")));
        }
    }

    /// From version 18, an abbreviation that the session's zone has used has the meaning it had there.
    @ParameterizedTest
    @CsvSource({
        "Asia/Shanghai, 2024, CST",
        "America/Havana, 2024, CDT",
        "Asia/Manila, 2024, PST",
        "Europe/Minsk, 2012, MSK",
        "Asia/Pyongyang, 2015, KST",
        "Europe/Dublin, 1916, IST"
    })
    void anAbbreviationIsReadInTheLoadsZone(String zone, int year, String abbreviation) throws Exception {
        assertSameInstants(rules(zone), followedBy(abbreviation, timesOf(year, zone)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mars/Olympus", "nowhere", "EDT DST"})
    void aZoneThatTheServerRefusesRejectsTheValue(String zone) throws Exception {
        ValueEncoder encoder = new ValueEncoder(TIMESTAMPTZ, rules("UTC"));

        assertThatThrownBy(() -> encode(encoder, "2024-01-01 10:00 " + zone)).isInstanceOf(InvalidValue.class);
    }

    @Test
    void askingLeavesTheSessionsZoneAlone() throws SQLException {
        String before = Sql.one(CONTROL, row -> row.getString(1), "SHOW TimeZone");

        assertThat(Catalog.zoneOffsets(CONTROL, "Asia/Kathmandu", "", 0)).isEqualTo(Map.of(0, 20_700));
        assertThat(Sql.<String>one(CONTROL, row -> row.getString(1), "SHOW TimeZone"))
                .isEqualTo(before);
    }

    @Test
    void aLostConnectionIsNotTakenForAnUnknownZone() throws SQLException {
        Connection lost = TestLogins.connect(ROLE);
        lost.close();

        assertThatThrownBy(() -> Catalog.zoneOffsets(lost, "UTC", "japan", 0)).isInstanceOf(SQLException.class);
    }

    private static ValueRules rules(String timeZone) throws SQLException {
        ValueRules rules = Catalog.valueRules(CONTROL, timeZone, List.of(new Column("c", TIMESTAMPTZ, false)));
        Sql.execute(JUDGE, "SELECT set_config('TimeZone', ?, false)", timeZone);
        return rules.asking(
                (zone, span) -> assertDoesNotThrow(() -> Catalog.zoneOffsets(CONTROL, rules.timeZone(), zone, span)));
    }

    /// A time in each month, and those around the changes that the JDK expects, which the server's mostly are too.
    private List<String> timesOf(int year, String zone) {
        List<LocalDateTime> times = new ArrayList<>();
        LocalDateTime newYear = LocalDateTime.of(year, 1, 1, 0, 0);
        for (int month = 0; month < 12; month++) {
            times.add(newYear.plusMonths(month).plusSeconds(random.nextInt(31 * 86_400)));
        }
        ZoneRules expected = ZoneId.of(ZoneId.getAvailableZoneIds().contains(zone) ? zone : "UTC")
                .getRules();
        for (ZoneOffsetTransition change = expected.nextTransition(newYear.toInstant(ZoneOffset.UTC));
                change != null && change.getDateTimeAfter().getYear() <= year;
                change = expected.nextTransition(change.getInstant())) {
            for (LocalDateTime edge : List.of(change.getDateTimeBefore(), change.getDateTimeAfter())) {
                times.addAll(List.of(edge.minusSeconds(1), edge, edge.plusSeconds(1)));
            }
        }
        return times.stream().map(LOCAL::format).toList();
    }

    private static List<String> followedBy(String zone, List<String> times) {
        return times.stream().map(time -> time + " " + zone).toList();
    }

    private static void assertSameInstants(ValueRules rules, List<String> spellings) throws SQLException, InvalidValue {
        List<Long> expected = Sql.list(
                JUDGE,
                row -> ByteBuffer.wrap(row.getBytes(1)).getLong(),
                "SELECT timestamptz_send(unnest(?::text[])::timestamptz)",
                (Object) spellings.toArray(String[]::new));
        ValueEncoder encoder = new ValueEncoder(TIMESTAMPTZ, rules);
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < spellings.size(); i++) {
            if (encode(encoder, spellings.get(i)) != expected.get(i)) {
                differences.add(spellings.get(i));
            }
        }
        assertThat(differences).as("in %s, seed %s", rules.timeZone(), SEED).isEmpty();
    }

    private static long encode(ValueEncoder encoder, String spelling) throws InvalidValue {
        byte[] text = spelling.getBytes(UTF_8);
        RowBuffer buffer = new RowBuffer(0);
        encoder.encode(text, 0, text.length, buffer);
        return ByteBuffer.wrap(buffer.bytes()).getLong(Integer.BYTES);
    }
}
