package io.jdwload.postgres.catalog;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.table.Column;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/// The control server's time zone settings.
final class TimeZones {
    /// Offsets that PostgreSQL would read the POSIX way, as hours west: to it, `+02:00` and `UTC+2` lie behind UTC.
    private static final Pattern MISLEADING_OFFSET = Pattern.compile("(?i)[+-]?\\d+:.*|(?:UTC|GMT)[+-].*");

    private static final String ABBREVIATIONS =
            "SELECT upper(abbrev), extract(epoch FROM utc_offset)::int FROM pg_timezone_abbrevs";

    private TimeZones() {}

    static String zone(Connection control, @Nullable String override) throws SQLException {
        if (override == null) {
            // The server announces it at login, so this costs no round trip.
            return requireNonNullElse(control.unwrap(PGConnection.class).getParameterStatus("TimeZone"), "");
        }
        String cure = " Give a name such as Europe/Berlin, or hours east of UTC such as +2 or -3.5.";
        if (MISLEADING_OFFSET.matcher(override).matches()) {
            throw Failure.wrongCall("The time zone \"" + override + "\" could lie east or west of UTC." + cure);
        }
        try {
            // The server checks the name and gives its own spelling; the second call puts its setting back.
            return Sql.one(control, row -> row.getString(1), """
                    SELECT set_config('TimeZone', ?, true), set_config('TimeZone', NULL, true)""", override);
        } catch (SQLException e) {
            if ("22023".equals(e.getSQLState())) {
                throw Failure.wrongCall("The server knows no time zone \"" + override + "\"." + cure);
            }
            throw e;
        }
    }

    static Map<String, Integer> abbreviations(Connection control, List<Column> columns) throws SQLException {
        Map<String, Integer> offsets = new HashMap<>();
        if (columns.stream().anyMatch(TimeZones::acceptsZone)) {
            Sql.list(control, row -> Map.entry(row.getString(1), row.getInt(2)), ABBREVIATIONS)
                    .forEach(entry -> offsets.put(entry.getKey(), entry.getValue()));
        }
        return offsets;
    }

    private static boolean acceptsZone(Column column) {
        return switch (column.type().kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> true;
            default -> false;
        };
    }
}
