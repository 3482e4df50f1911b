package io.jdwload.postgres.catalog;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.value.ZoneSource;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Finds out a zone's offsets by having the server read timestamps in it, since no catalog shows them.
///
/// The input function itself answers, so skipped and repeated times, POSIX zones and abbreviations whose meaning has
/// changed need no rules here.
final class ZoneOffsets {
    /// About 36 hours. PostgreSQL too relies on a zone's changes being at least 48 hours apart.
    private static final int LONGEST_STEP_SECONDS = 1 << 17;

    // A row of `change` says that the offset changes within the `step` seconds up to `at`. Each round samples those
    // stretches more finely. The second before the span has no offset, so that the span's start is a change too.
    private static final String QUERY = """
            SELECT set_config('TimeZone', ?, true), ARRAY(
                WITH RECURSIVE change(at, step, east) AS (
                    SELECT %1$d - 1, %1$d, NULL::int
                    UNION ALL
                    SELECT finer.at, finer.step, finer.east FROM change, LATERAL (
                        SELECT *, lag(east, 1, east) OVER (ORDER BY at) AS previous FROM (
                            SELECT sample.at, finer_step AS step, CASE WHEN sample.at >= 0 THEN
                                       date_part('epoch', local) - date_part('epoch', (local || ' ' || ?)::timestamptz)
                                   END::int AS east
                            FROM least(change.step / 2, %2$d) AS finer_step,
                                 generate_series(change.at - change.step, change.at, finer_step) AS sample(at),
                                 LATERAL (SELECT timestamp '2000-01-01' + (? + sample.at) * interval '1 s' AS local) AS l
                            OFFSET 0) AS samples) AS finer
                    WHERE change.step > 1 AND finer.east IS DISTINCT FROM previous)
                SELECT ARRAY[at, east] FROM change WHERE step = 1) AS changes""".formatted(ZoneSource.SPAN_SECONDS, LONGEST_STEP_SECONDS);

    private static final String DATA_EXCEPTION = "22";

    private ZoneOffsets() {}

    static Map<Integer, Integer> read(Connection control, String timeZone, String zone, int span) throws SQLException {
        try {
            return Sql.one(control, ZoneOffsets::changes, QUERY, timeZone, zone, (long) span * ZoneSource.SPAN_SECONDS);
        } catch (SQLException e) {
            if (requireNonNullElse(e.getSQLState(), "").startsWith(DATA_EXCEPTION)) {
                return Map.of();
            }
            throw e;
        }
    }

    private static Map<Integer, Integer> changes(ResultSet row) throws SQLException {
        return Stream.of((Integer[][]) row.getArray("changes").getArray())
                .collect(Collectors.toUnmodifiableMap(change -> change[0], change -> change[1]));
    }
}
