package io.jdwload.core.value;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One of the server's zone abbreviations.
///
/// The server lists each with its offset today. For most that is all there is to know; the tables here are about the
/// rest.
final class Abbreviation {
    /// The abbreviations that PostgreSQL's default set defines by a zone, whose offset at the time they then stand for.
    private static final Map<String, String> ZONES = pairs("""
            AMST Asia/Yerevan  ANAST Asia/Anadyr  ANAT Asia/Anadyr  ARST America/Buenos_Aires  ART America/Buenos_Aires
            AZST Asia/Baku  AZT Asia/Baku  CKT Pacific/Rarotonga  CLT America/Santiago  DAVT Antarctica/Davis
            EASST Pacific/Easter  EAST Pacific/Easter  FKST Atlantic/Stanley  FKT Atlantic/Stanley  GEST Asia/Tbilisi
            GET Asia/Tbilisi  GYT America/Guyana  IOT Indian/Chagos  IRKST Asia/Irkutsk  IRKT Asia/Irkutsk
            KGT Asia/Bishkek  KOST Pacific/Kosrae  KRAST Asia/Krasnoyarsk  KRAT Asia/Krasnoyarsk  LHDT Australia/Lord_Howe
            LINT Pacific/Kiritimati  LKT Asia/Colombo  MAGST Asia/Magadan  MAGT Asia/Magadan  MAWT Antarctica/Mawson
            NOVST Asia/Novosibirsk  NOVT Asia/Novosibirsk  NUT Pacific/Niue  OMSST Asia/Omsk  OMST Asia/Omsk
            PETST Asia/Kamchatka  PETT Asia/Kamchatka  PYT America/Asuncion  SGT Asia/Singapore  TKT Pacific/Fakaofo
            TMT Asia/Ashgabat  ULAT Asia/Ulaanbaatar  VET America/Caracas  VLAST Asia/Vladivostok  VLAT Asia/Vladivostok
            VOLT Europe/Volgograd  YAKST Asia/Yakutsk  YAKT Asia/Yakutsk  YEKT Asia/Yekaterinburg
            """);

    // MSK means Moscow's standard time, which was an hour further east between these two local times.
    private static final long MOSCOW_MOVED = localSeconds(2011, 3, 27, 2);
    private static final long MOSCOW_RETURNED = localSeconds(2014, 10, 26, 1);

    /// The abbreviations whose meaning within some zone has changed, and when and where it was not today's.
    private static final Map<String, Doubt> DOUBTS = Map.ofEntries(
            doubt("ACST", 1900, "Australia/Adelaide", "Australia/Broken_Hill", "Australia/Darwin"),
            doubt("HST", 1948, "Pacific/Honolulu"),
            doubt("IST", 1923, "Europe/Dublin"),
            doubt("KDT", 1988, "Asia/Seoul"),
            doubt("KST", 2019, "Asia/Pyongyang", "Asia/Seoul"),
            doubt("LMT", 1912),
            doubt("MMT", 1920, "Africa/Monrovia", "Europe/Moscow"),
            doubt("NDT", 1936, "America/Goose_Bay", "America/St_Johns"),
            doubt("NST", 1936, "America/Goose_Bay", "America/St_Johns"),
            doubt("NZST", 1930, "Pacific/Auckland"),
            doubt("PMT", 1936, "America/Paramaribo"),
            doubt("SAST", 1945, "Africa/Johannesburg", "Africa/Windhoek"),
            Map.entry(
                    "MSK",
                    new Doubt(
                            MOSCOW_MOVED,
                            MOSCOW_RETURNED,
                            List.of(
                                    "Europe/Chisinau",
                                    "Europe/Kaliningrad",
                                    "Europe/Kyiv",
                                    "Europe/Minsk",
                                    "Europe/Riga",
                                    "Europe/Simferopol",
                                    "Europe/Tallinn",
                                    "Europe/Vilnius"))));

    /// A stretch of local time in some zones, or in any zone if none is named.
    private record Doubt(long start, long end, List<String> zones) {
        boolean covers(long localSeconds) {
            return localSeconds >= start && localSeconds < end;
        }

        boolean concerns(Zone zone) {
            return zones.isEmpty() || zones.stream().map(Zones::find).anyMatch(zone::equals);
        }
    }

    private final int offsetToday;
    private final boolean moscow;
    private final @Nullable Zone definition;
    private final @Nullable Zone defaultZone;
    private final @Nullable Doubt doubt;

    Abbreviation(String name, int offsetToday, @Nullable Zone defaultZone) {
        this.offsetToday = offsetToday;
        this.moscow = name.equals("MSK");
        this.defaultZone = defaultZone;
        // Another set may use the name for something else, as the Australian one does with EAST.
        this.definition = Optional.ofNullable(ZONES.get(name))
                .map(Zones::find)
                .filter(zone -> zone.everHad(offsetToday))
                .orElse(null);
        Doubt known = DOUBTS.get(name);
        this.doubt = known != null && defaultZone != null && known.concerns(defaultZone) ? known : null;
    }

    boolean isFixed() {
        return !moscow && definition == null;
    }

    int offsetAt(long localSeconds) {
        if (definition != null) {
            return definition.offsetAt(localSeconds);
        }
        boolean moved = moscow && localSeconds >= MOSCOW_MOVED && localSeconds < MOSCOW_RETURNED;
        return moved ? offsetToday + Calendar.SECONDS_PER_HOUR : offsetToday;
    }

    /// From version 18, PostgreSQL gives an abbreviation that the default zone has used the meaning it had there at the
    /// time. This is true wherever that might differ from [#offsetAt], which is what earlier versions do.
    boolean isInDoubt(long localSeconds) {
        return doubt != null
                && doubt.covers(localSeconds)
                && requireNonNull(defaultZone).offsetAt(localSeconds) != offsetAt(localSeconds);
    }

    private static Map.Entry<String, Doubt> doubt(String name, int endYear, String... zones) {
        return Map.entry(name, new Doubt(Long.MIN_VALUE, localSeconds(endYear, 1, 1, 0), List.of(zones)));
    }

    private static long localSeconds(int year, int month, int day, int hour) {
        return Calendar.dayOf(year, month, day) * Calendar.SECONDS_PER_DAY + Calendar.secondsOf(hour, 0, 0);
    }

    private static Map<String, String> pairs(String table) {
        return Pattern.compile("(\\S+) (\\S+)")
                .matcher(table)
                .results()
                .collect(Collectors.toUnmodifiableMap(pair -> pair.group(1), pair -> pair.group(2)));
    }
}
