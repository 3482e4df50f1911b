package io.jdwload.postgres.catalog;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.table.Column;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/// The control server's time zone settings.
final class TimeZones {
    /// Offsets that PostgreSQL would read the POSIX way, as hours west: to it, `+02:00` and `UTC+2` lie behind UTC.
    private static final Pattern MISLEADING_OFFSET = Pattern.compile("(?i)[+-]?\\d+:.*|(?:UTC|GMT)[+-].*");

    private static final String CURE = " Give a name such as Europe/Berlin, or hours east of UTC such as +2 or -3.5.";

    // Setting the zone checks it and gives the server's spelling. From version 18 it also adds abbreviations of its
    // own, so they are read before the last call puts the session's zone back.
    private static final String QUERY = """
            SELECT set_config('TimeZone', ?, true) AS zone,
                   ARRAY(SELECT upper(abbrev) FROM pg_timezone_abbrevs WHERE ?) AS abbreviations,
                   set_config('TimeZone', NULL, true)""";

    private TimeZones() {}

    static ValueRules rules(Connection control, @Nullable String override, List<Column> columns) throws SQLException {
        boolean needsAbbreviations = columns.stream().anyMatch(TimeZones::acceptsZone);
        if (override == null && !needsAbbreviations) {
            // The server announces its zone at login, so this costs no round trip.
            String zone = control.unwrap(PGConnection.class).getParameterStatus("TimeZone");
            return new ValueRules(requireNonNullElse(zone, ""), Set.of());
        }
        if (override != null && MISLEADING_OFFSET.matcher(override).matches()) {
            throw Failure.wrongCall("The time zone \"" + override + "\" could lie east or west of UTC." + CURE);
        }
        try {
            return Sql.one(control, TimeZones::read, QUERY, override, needsAbbreviations);
        } catch (SQLException e) {
            if ("22023".equals(e.getSQLState())) {
                throw Failure.wrongCall("The server knows no time zone \"" + override + "\"." + CURE);
            }
            throw e;
        }
    }

    private static ValueRules read(ResultSet row) throws SQLException {
        return new ValueRules(row.getString("zone"), Set.copyOf(Sql.strings(row, "abbreviations")));
    }

    private static boolean acceptsZone(Column column) {
        return switch (column.type().kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> true;
            default -> false;
        };
    }
}
