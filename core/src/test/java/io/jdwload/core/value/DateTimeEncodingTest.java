package io.jdwload.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.table.ColumnType.Kind;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateTimeEncodingTest {
    /// Spellings that every version of the server accepts for a date or a timestamp.
    private static final String DATES = """
            1999-01-08|January 8, 1999|1999-Jan-08|Jan-08-1999|08-Jan-1999|8 jan 1999|1/18/1999|01/01/2024|19990108|990108|1999.008
            J2451187|J2451187.75|J2451187-08|January 8, 0099 BC|1999/1/8|1999.01.08|2000-02-29|epoch|infinity|-infinity|0001-01-01 BC
            2024-01-01 24:00:00|2016-12-31 23:59:60|2024-01-01T04:05:06Z|20011225T040506.789-07|2001-12-25 040506-08|2024-01-01 allballs
            Fri Jan 8 04:05:06 1999 PST|Friday, 08 January 1999 at 4:05 PM MET DST|2003-04-12 04:05:06 America/New_York
            2024-01-01 12:00 AM UTC+3|2024-01-01 00:00:00.0000005|1999-12-31 23:59:59.9999995+15:59:59|  2024-01-01  |4714-11-25 BC""";

    private static final String TIMES = """
            04:05:06.789|04:05|040506|0405|04:05 AM|12:05 am|04:05 PM|04:05:06.789-8|04:05:06-08:00|040506-08|040506+0730|T040506
            04:05:06 PST|04:05 UTC|2003-04-12 04:05:06 America/New_York|24:00:00|23:59:60|23:59:59.9999999|05:06.5|allballs""";

    private static final String EDGES = """
            4714-11-24 BC|4714-11-23 BC|4714-11-23 23:00-02 BC|4714-11-24 00:30+01 BC|5874897-12-31|5874898-01-01|294277-01-01|J0
            294276-12-31 23:59:59|294277-01-01 00:30+01|0000-01-01|1900-02-29|2023.366|+infinity|24:00:01|23:59:60.5|13:00 PM|now|today
            03/04/2024|13/04/2024|08-Jan-99|99-01-08|2024-01-01 10:00+16|04:05 Europe/Paris|04:05 Asia/Tokyo|04:05 Etc/GMT+5|04:05 abc5def|2024-01-01 10:00 Mars/Olympus|epoch 2024|""";

    @AutoClose
    private static final Oracle ORACLE = new Oracle();

    private static final ValueRules RULES = ORACLE.useZone("America/New_York");

    private final Spellings make = new Spellings();

    @ParameterizedTest
    @CsvSource({"DATE,date", "TIMESTAMP,timestamp", "TIMESTAMPTZ,timestamptz", "TIME,time"})
    void theSpellingsInTheManualAreAccepted(Kind kind, String sqlType) {
        List<String> spellings = List.of((kind == Kind.TIME ? TIMES : DATES).split("[|\n]"));
        Comparison comparison = new Comparison(ORACLE, kind, sqlType, RULES);

        assertThat(ORACLE.verdicts(spellings)).doesNotContainNull();
        comparison.check(spellings);
    }

    @ParameterizedTest
    @CsvSource({
        "DATE,date,1500",
        "TIMESTAMP,timestamp,1000",
        "TIMESTAMP,timestamp(0),300",
        "TIMESTAMPTZ,timestamptz,2500",
        "TIMESTAMPTZ,timestamptz(3),300",
        "TIME,time,1500",
        "TIME,time(2),300"
    })
    void aSpellingMeansWhatItMeansToTheServerUnlessTheClockOrTheDateOrderMatters(Kind kind, String sqlType, int count) {
        List<String> spellings = make.of(
                String.join("|", DATES, TIMES, EDGES),
                count,
                "0123456789-/.:+, TZJapm",
                () -> make.below(5) == 0
                        ? jumble()
                        : kind == Kind.TIME ? make.oneIn(5, date() + " ") + time() : timestamp());
        Comparison comparison = new Comparison(ORACLE, kind, sqlType, RULES)
                // Older servers differ over senseless combinations of words.
                .excusing(spelling -> ORACLE.majorVersion() < 18 && spelling.matches("(?s).*[A-Za-z].*"))
                // The server refuses some abbreviations before a date, and its list does not say which.
                .excusing(spelling -> spelling.matches(" *(EDT|CEST|SGT).*"))
                // The server lets the minutes of an offset be minus zero.
                .excusing(spelling -> spelling.contains(":-0"))
                // Before its first year, the server's arithmetic for a day of the year wraps around.
                .excusing(spelling -> spelling.matches("\\d{4,}\\.\\d{3}.* BC"));

        List<String> verdicts = ORACLE.verdicts(spellings);
        for (String order : kind == Kind.TIME ? List.<String>of() : List.of("DMY", "YMD")) {
            ORACLE.execute("BEGIN; SET LOCAL DateStyle = 'ISO, " + order + "'");
            List<String> others = ORACLE.verdicts(spellings);
            ORACLE.execute("ROLLBACK");
            refuseWhere(verdicts, i -> others.get(i) != null && !others.get(i).equals(verdicts.get(i)));
        }
        // The server takes the words that depend on the clock.
        comparison.excusing(spelling -> spelling.matches(".*(now|today).*")).check(spellings, verdicts);
    }

    @Test
    void everyDayOfALeapCycleHasItsNumber() {
        List<String> days = ORACLE.column("""
                SELECT to_char(y, 'FM0000') || to_char(m, 'FM"-"00') || to_char(d, 'FM"-"00')
                FROM unnest('{1, 4, 100, 1900, 1999, 2000, 2024, 2100, 9999}'::int[]) y, generate_series(0, 13) m, generate_series(0, 32) d""");
        new Comparison(ORACLE, Kind.DATE, "date").check(days);
    }

    private static void refuseWhere(List<String> verdicts, IntPredicate condition) {
        IntStream.range(0, verdicts.size()).filter(condition).forEach(i -> verdicts.set(i, null));
    }

    private String timestamp() {
        return make.oneIn(12, "Tue ")
                + date()
                + (make.below(5) == 0 ? "" : make.pick(" ", " ", "T") + time())
                + make.oneIn(12, make.pick(" BC", " AD"));
    }

    private String date() {
        int year = make.below(8) == 0 ? make.between(0, 12_000) : make.between(1970, 2040);
        return make.pick(
                        "%1$04d-%2$02d-%3$02d",
                        "%1$04d-%2$02d-%3$02d",
                        "%1$04d-%2$02d-%3$02d",
                        "%1$d/%2$d/%3$d",
                        "%2$d/%3$d/%1$d",
                        "%3$02d.%2$02d.%1$d",
                        "%1$04d%2$02d%3$02d",
                        "%4$s %3$d, %1$d",
                        "%3$d %4$s %1$d",
                        "%3$d-%4$s-%1$d",
                        "%1$d-%4$s-%3$d",
                        "%3$d-%4$s-%5$02d",
                        "%1$d.%6$03d",
                        "J%7$d")
                .formatted(
                        year,
                        make.between(1, 12),
                        make.between(1, 31),
                        month(),
                        year % 100,
                        make.between(1, 367),
                        make.between(0, 3_000_000));
    }

    private String time() {
        return make.pick("%02d:%02d:%02d", "%02d:%02d:%02d", "%02d:%02d:%02d", "%d:%02d", "%02d%02d%02d", "%02d%02d")
                        .formatted(make.between(0, 24), make.between(0, 59), make.between(0, 60))
                + make.oneIn(2, "." + make.digits(0, 9))
                + make.oneIn(8, make.pick(" AM", " pm", "PM"))
                + make.oneIn(2, zone());
    }

    private String zone() {
        return make.below(2) == 0
                ? make.pick("+", "-", " +", " - ")
                        + make.pick("%02d", "%d", "%02d:%02d", "%02d%02d", "%d:%d:%d")
                                .formatted(make.below(17), make.below(61), make.below(60))
                : make.pick(
                        "Z",
                        " z",
                        " UTC",
                        " PST",
                        " EDT",
                        " CEST",
                        " SGT",
                        " Japan",
                        " europe/london",
                        " Etc/GMT+5",
                        " UTC-3:30",
                        " abc5def",
                        " EST DST");
    }

    private String month() {
        return make.pick("Jan", "february", "MAR", "May", "Sept", "sep", "December");
    }

    private String jumble() {
        Supplier<String> token = () -> make.pick(
                date(),
                time(),
                zone(),
                month(),
                month(),
                make.digits(1, 2),
                make.digits(1, 8),
                "" + make.between(1, 31),
                "" + make.between(1990, 2030),
                make.pick("T", "J", "at", "Mon", "BC", "pm", "DST", "epoch", "infinity", "allballs", "y", "d"));
        return Stream.generate(token).limit(make.between(1, 5)).collect(Collectors.joining(" "));
    }
}
