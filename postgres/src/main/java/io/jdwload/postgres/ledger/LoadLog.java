package io.jdwload.postgres.ledger;

import io.jdwload.core.input.Bookmark;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.ledger.LoadEntry.Buckets;
import io.jdwload.postgres.ledger.LoadEntry.Standing;
import io.jdwload.postgres.ledger.LoadEntry.State;
import io.jdwload.postgres.ledger.LoadEntry.Subject;
import io.jdwload.postgres.ledger.LoadEntry.Totals;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Transactions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/// The control server's half of the ledger: the loads, and their commit decisions.
public final class LoadLog {
    private LoadLog() {}

    public static LoadEntry add(
            Connection connection,
            UUID id,
            Subject subject,
            String rejectFile,
            List<String> servers,
            boolean throughWrapper,
            Buckets buckets)
            throws SQLException {
        return Transactions.run(
                connection,
                () -> Sql.one(
                        connection,
                        LoadLog::entry,
                        """
                INSERT INTO jdwload.load (
                    id, table_oid, table_name, mode, independent, inputs, arguments, input_fingerprint,
                    options_fingerprint, topology_fingerprint, reject_file, servers, through_wrapper, bucket_column,
                    bucket_count)
                VALUES (?, ?::bigint::oid, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
                        id,
                        subject.tableOid(),
                        subject.tableName(),
                        subject.mode(),
                        subject.independent(),
                        array(subject.inputs()),
                        array(subject.arguments()),
                        subject.inputFingerprint(),
                        subject.optionsFingerprint(),
                        subject.topologyFingerprint(),
                        rejectFile,
                        array(servers),
                        throughWrapper,
                        buckets.column(),
                        buckets.count()));
    }

    /// The loads that are unfinished, or whose batches are not forgotten yet, oldest first.
    public static List<LoadEntry> open(Connection connection) throws SQLException {
        return Sql.list(
                connection,
                LoadLog::entry,
                "SELECT * FROM jdwload.load WHERE state = 'unfinished' OR servers <> '{}' ORDER BY started_at");
    }

    /// Every unfinished load and the latest others, oldest first.
    public static List<LoadEntry> recent(Connection connection, int limit) throws SQLException {
        return Sql.list(connection, LoadLog::entry, """
                SELECT * FROM jdwload.load
                WHERE state = 'unfinished' OR id IN (SELECT id FROM jdwload.load ORDER BY started_at DESC LIMIT ?)
                ORDER BY started_at""", limit);
    }

    public static Optional<LoadEntry> find(Connection connection, UUID id) throws SQLException {
        return Sql.first(connection, LoadLog::entry, "SELECT * FROM jdwload.load WHERE id = ?", id);
    }

    /// Starts the next attempt. This is also the decision to abort, since no earlier attempt can [#decide] afterwards.
    public static LoadEntry nextAttempt(Connection connection, UUID id) throws SQLException {
        return Transactions.run(
                connection,
                () -> Sql.one(
                        connection,
                        LoadLog::entry,
                        "UPDATE jdwload.load SET attempt = attempt + 1 WHERE id = ? RETURNING *",
                        id));
    }

    /// Records the decision to commit, unless a later attempt has begun.
    public static boolean decide(Connection connection, AttemptId attempt) throws SQLException {
        String sql =
                "UPDATE jdwload.load SET decided_attempt = attempt WHERE id = ? AND attempt = ? AND state = 'unfinished'";
        return Transactions.update(connection, sql, attempt.load(), attempt.number()) == 1;
    }

    /// Durably notes what pipes sent and where it ended. Returns false if a later attempt has begun.
    public static boolean seal(Connection connection, AttemptId attempt, String pipeChecksum, Checkpoint end)
            throws SQLException {
        String sql = """
                UPDATE jdwload.load
                SET pipe_checksum = ?, checkpoint_position = ?, checkpoint_records = ?, checkpoint_unconverted = ?
                WHERE id = ? AND attempt = ?""";
        long position = end.bookmark().position();
        return Transactions.update(
                        connection,
                        sql,
                        pipeChecksum,
                        position,
                        end.records(),
                        end.unconverted(),
                        attempt.load(),
                        attempt.number())
                == 1;
    }

    /// Notes progress, unless the load is sealed or a later attempt has begun. Losing this to a crash only makes a
    /// resume start earlier.
    public static void advance(Connection connection, AttemptId attempt, Checkpoint checkpoint, Totals totals)
            throws SQLException {
        Sql.update(
                connection,
                """
                UPDATE jdwload.load
                SET checkpoint_position = ?, checkpoint_line = ?, checkpoint_records = ?, checkpoint_unconverted = ?,
                    records_read = ?, rows_loaded = ?, rows_rejected = ?, updated_at = now()
                WHERE id = ? AND attempt = ? AND pipe_checksum = ''""",
                checkpoint.bookmark().position(),
                checkpoint.bookmark().line(),
                checkpoint.records(),
                checkpoint.unconverted(),
                totals.recordsRead(),
                totals.rowsLoaded(),
                totals.rowsRejected(),
                attempt.load(),
                attempt.number());
    }

    /// Returns false, and changes nothing, if a later attempt has begun.
    public static boolean setState(Connection connection, AttemptId attempt, State state, Totals totals)
            throws SQLException {
        long changed = Transactions.update(
                connection,
                """
                UPDATE jdwload.load SET state = ?, records_read = ?, rows_loaded = ?, rows_rejected = ?, updated_at = now()
                WHERE id = ? AND attempt = ?""",
                state.name().toLowerCase(Locale.ROOT),
                totals.recordsRead(),
                totals.rowsLoaded(),
                totals.rowsRejected(),
                attempt.load(),
                attempt.number());
        return changed == 1;
    }

    /// Notes that no server holds anything of a closed load any more.
    public static void markForgotten(Connection connection, UUID id) throws SQLException {
        Sql.update(connection, "UPDATE jdwload.load SET servers = '{}' WHERE id = ?", id);
    }

    private static LoadEntry entry(ResultSet row) throws SQLException {
        Subject subject = new Subject(
                row.getLong("table_oid"),
                row.getString("table_name"),
                row.getString("mode"),
                row.getBoolean("independent"),
                list(row, "inputs"),
                list(row, "arguments"),
                row.getString("input_fingerprint"),
                row.getString("options_fingerprint"),
                row.getString("topology_fingerprint"));
        Standing standing = new Standing(
                State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
                row.getInt("attempt"),
                row.getInt("decided_attempt"),
                new Checkpoint(
                        new Bookmark(row.getLong("checkpoint_position"), row.getLong("checkpoint_line")),
                        row.getLong("checkpoint_records"),
                        row.getLong("checkpoint_unconverted")),
                row.getString("pipe_checksum"),
                new Totals(row.getLong("records_read"), row.getLong("rows_loaded"), row.getLong("rows_rejected")),
                row.getObject("started_at", OffsetDateTime.class).toInstant(),
                row.getObject("updated_at", OffsetDateTime.class).toInstant());
        return new LoadEntry(
                row.getObject("id", UUID.class),
                subject,
                row.getString("reject_file"),
                list(row, "servers"),
                row.getBoolean("through_wrapper"),
                new Buckets(row.getInt("bucket_column"), row.getInt("bucket_count")),
                standing);
    }

    private static String[] array(List<String> values) {
        return values.toArray(new String[0]);
    }

    private static List<String> list(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
