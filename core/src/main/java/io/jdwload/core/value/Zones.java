package io.jdwload.core.value;

import io.jdwload.core.Failure;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Finds zones by the names that PostgreSQL gives them, in the JDK's copy of the IANA database.
final class Zones {
    /// The `TimeZone` setting also takes a number of hours east.
    private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,2}(\\.\\d+)?");

    private static final long UNIX_EPOCH_SECOND = (long) Calendar.UNIX_EPOCH_DAY * Calendar.SECONDS_PER_DAY;
    private static final Map<String, String> IDS_BY_LOWER_CASE = ianaIds();
    /// Keyed by the rules, so that all the names of a zone lead to one instance.
    private static final Map<ZoneRules, Zone> LOADED = new ConcurrentHashMap<>();

    private Zones() {}

    static Zone ofSetting(String setting) {
        Zone zone = HOURS.matcher(setting).matches()
                ? Zone.fixed((int) (Double.parseDouble(setting) * Calendar.SECONDS_PER_HOUR))
                : find(setting);
        if (zone == null) {
            throw Failure.wrongCall("The time zone \"" + setting
                    + "\" is not known. Name one with --timezone, such as Europe/Berlin or UTC.");
        }
        return zone;
    }

    /// The zone with an IANA name or a POSIX description, in any case.
    static @Nullable Zone find(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        String id = IDS_BY_LOWER_CASE.get(lowerCase);
        return id == null
                ? PosixZones.parse(lowerCase)
                : LOADED.computeIfAbsent(ZoneId.of(id).getRules(), Zones::load);
    }

    private static Zone load(ZoneRules rules) {
        NavigableMap<Long, Integer> changes = new TreeMap<>();
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.MIN);
                change != null && change.getDateTimeAfter().getYear() <= Zone.END_CYCLE_YEAR;
                change = rules.nextTransition(change.getInstant())) {
            changes.put(
                    UNIX_EPOCH_SECOND + change.toEpochSecond(),
                    change.getOffsetAfter().getTotalSeconds());
        }
        return new Zone(rules.getOffset(Instant.MIN).getTotalSeconds(), changes, true);
    }

    /// The JDK adds the `SystemV` names to IANA's, and leaves out a few.
    private static Map<String, String> ianaIds() {
        Map<String, String> ids = new HashMap<>(Map.of(
                "est",
                "America/Panama",
                "mst",
                "America/Phoenix",
                "hst",
                "Pacific/Honolulu",
                "roc",
                "Asia/Taipei",
                "factory",
                "UTC"));
        for (String id : ZoneId.getAvailableZoneIds()) {
            if (!id.startsWith("SystemV/")) {
                ids.put(id.toLowerCase(Locale.ROOT), id);
            }
        }
        return ids;
    }
}
