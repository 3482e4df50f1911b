package io.jdwload.core.value;

import io.jdwload.core.row.Rows;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/// A real server, against whose input functions the encoders are held.
final class Oracle implements AutoCloseable {
    private static final byte[] BINARY_HEADER =
            HexFormat.of().parseHex("5047434f50590aff0d0a00" + "00000000" + "00000000");
    private static final byte[] BINARY_TRAILER = {-1, -1};

    private final TestDatabase database = TestDatabase.create();
    private final Connection connection = database.connect();
    private final int majorVersion = database.majorVersion();

    Oracle() {
        // Casting to a row type calls the column's input function with its modifier, as COPY does.
        execute("""
                CREATE FUNCTION verdict(spelling text) RETURNS text LANGUAGE plpgsql AS $$
                BEGIN
                    RETURN encode(substr(record_send(
                        ('("' || replace(replace(spelling, '\\', '\\\\'), '"', '""') || '")')::probe), 13), 'hex');
                EXCEPTION WHEN OTHERS THEN
                    RETURN NULL;
                END $$""");
        execute("""
                CREATE FUNCTION east(zone text, second bigint) RETURNS int STABLE RETURN second + 946684800
                    - date_part('epoch', (timestamp '2000-01-01' + second * interval '1 s' || ' ' || zone)::timestamptz);
                CREATE FUNCTION changes(zone text, first bigint, length int) RETURNS SETOF int[] LANGUAGE plpgsql AS $$
                BEGIN
                    RETURN QUERY WITH RECURSIVE part(start, size) AS (
                        SELECT generate_series(0, length - 1, 1 << 19), 1 << 19
                        UNION ALL
                        SELECT unnest(ARRAY[start, start + size / 2]), size / 2 FROM part
                        WHERE size > 1 AND east(zone, first + start - 1) <> east(zone, first + start + size - 1))
                    SELECT DISTINCT ARRAY[start, east(zone, first + start)] FROM part WHERE size = 1 OR start = 0;
                EXCEPTION WHEN data_exception THEN
                END $$ SET jit = off""");
    }

    int majorVersion() {
        return majorVersion;
    }

    void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    List<String> column(String sql, Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<String> values = new ArrayList<>();
            for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /// Sets the server's zone, and returns the rules that a load would get from it.
    ValueRules useZone(String zone) {
        column("SELECT set_config('TimeZone', ?, false)", zone);
        Set<String> abbreviations = Set.copyOf(column("SELECT abbrev FROM pg_timezone_abbrevs"));
        return new ValueRules(zone, abbreviations).asking(this::offsets);
    }

    private Map<Integer, Integer> offsets(String zone, int span) {
        int length = ZoneSource.SPAN_SECONDS;
        return column("SELECT array_to_string(changes(?, ?, ?), ' ')", zone, (long) span * length, length).stream()
                .map(change -> change.split(" "))
                .collect(Collectors.toMap(change -> Integer.valueOf(change[0]), change -> Integer.valueOf(change[1])));
    }

    /// Makes `sqlType` the type that the other methods are about.
    ColumnType useType(Kind kind, String sqlType) {
        execute(
                "DROP TABLE IF EXISTS probe, loaded; CREATE TEMP TABLE probe (v %s); CREATE TEMP TABLE loaded (id serial, v %s); DISCARD PLANS"
                        .formatted(sqlType, sqlType));
        String attribute = "FROM pg_attribute WHERE attrelid = 'probe'::regclass AND attname = 'v'";
        return new ColumnType(
                kind,
                Integer.parseInt(column("SELECT atttypmod " + attribute).getFirst()),
                column("SELECT enumlabel FROM pg_enum WHERE enumtypid = (SELECT atttypid " + attribute
                        + ") ORDER BY enumsortorder"));
    }

    /// For each spelling, the server's value in binary form as hexadecimal, or null if it is refused.
    List<String> verdicts(List<String> spellings) {
        return column("SELECT verdict(s) FROM unnest(?::text[]) WITH ORDINALITY AS u(s, n) ORDER BY n", (Object)
                spellings.toArray(String[]::new));
    }

    /// What the server holds after a binary COPY of `rows`, in the form of [#verdicts].
    List<String> afterBinaryCopy(Rows rows) {
        byte[] data = ByteBuffer.allocate(BINARY_HEADER.length + rows.length() + BINARY_TRAILER.length)
                .put(BINARY_HEADER)
                .put(rows.bytes(), 0, rows.length())
                .put(BINARY_TRAILER)
                .array();
        return afterCopy("binary", data, data.length);
    }

    /// The same for the rendered text of `rows`, in a session whose settings would change a careless spelling.
    List<String> afterTextCopy(ColumnType type, Rows rows) {
        TextCopyRenderer renderer = new TextCopyRenderer(List.of(type));
        int length = renderer.render(rows);
        execute("BEGIN; SET LOCAL DateStyle = 'ISO, DMY'; SET LOCAL TimeZone = 'Asia/Kathmandu'");
        try {
            return afterCopy("text", renderer.bytes(), length);
        } finally {
            execute("ROLLBACK");
        }
    }

    private List<String> afterCopy(String format, byte[] data, int length) {
        execute("DELETE FROM loaded");
        try {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "COPY loaded (v) FROM STDIN (FORMAT " + format + ")",
                            new ByteArrayInputStream(data, 0, length));
        } catch (SQLException | IOException e) {
            throw new AssertionError("The server refused a " + format + " COPY; seed " + Spellings.SEED, e);
        }
        return column("SELECT encode(substr(record_send(ROW(v)), 13), 'hex') FROM loaded ORDER BY id");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        database.close();
    }
}
