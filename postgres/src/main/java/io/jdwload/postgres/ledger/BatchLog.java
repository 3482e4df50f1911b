package io.jdwload.postgres.ledger;

import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Span;
import io.jdwload.core.input.Spans;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Transactions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The half of the ledger that lies beside the rows: the batches, and the fence that keeps old attempts from adding
/// more.
public final class BatchLog {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /// The table `table_oid` and its partitions, as `c`. Unlike `pg_partition_tree`, this takes no lock on them.
    private static final String TABLE_TREE = """
            FROM pg_class c WHERE c.oid = ANY (ARRAY(
                WITH RECURSIVE tree (oid) AS (
                    SELECT table_oid UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid)
                SELECT oid FROM tree))""";

    private static final String FILENODES = "ARRAY(SELECT c.relfilenode " + TABLE_TREE + ")";

    private BatchLog() {}

    /// Lets only this attempt commit from now on. A commit under way holds the fence, so once it has moved the batches
    /// are final. Returns false if one, or a prepared transaction, still held it after a short wait.
    public static boolean moveFence(Connection connection, AttemptId attempt) throws SQLException {
        try {
            return Transactions.run(connection, () -> {
                Sql.execute(connection, "SET LOCAL lock_timeout = '1s'");
                Sql.update(connection, """
                        INSERT INTO jdwload.fence (load_id, attempt) VALUES (?, ?)
                        ON CONFLICT (load_id) DO UPDATE SET attempt = greatest(fence.attempt, excluded.attempt)""", attempt.load(), attempt.number());
                Sql.update(connection, """
                        INSERT INTO jdwload.crash_witness (load_id)
                        SELECT ? WHERE NOT EXISTS (SELECT FROM jdwload.batch WHERE load_id = ?)
                        ON CONFLICT DO NOTHING""", attempt.load(), attempt.load());
                return true;
            });
        } catch (SQLException e) {
            if (LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    /// Enters a batch in the transaction that holds its rows. Returns false if the attempt is fenced off.
    public static boolean add(
            Connection connection, AttemptId attempt, int part, TableName table, Spans spans, RowCounts counts)
            throws SQLException {
        String ranges = spans.toList().stream()
                .map(span -> "[" + span.start() + "," + span.end() + ")")
                .collect(Collectors.joining(",", "{", "}"));
        String sql = """
                INSERT INTO jdwload.batch (
                    load_id, part, spans, loaded, refused, superseded, filtered, table_oid, filenodes)
                SELECT load_id, ?, ?::int8multirange, ?, ?, ?, ?, table_oid, %s
                FROM (SELECT * FROM jdwload.fence WHERE load_id = ? AND attempt = ? FOR SHARE) fence,
                     (SELECT ?::regclass::oid AS table_oid) target""".formatted(FILENODES);
        return Sql.update(
                        connection,
                        sql,
                        part,
                        ranges,
                        counts.loaded(),
                        counts.refused(),
                        counts.superseded(),
                        counts.filtered(),
                        attempt.load(),
                        attempt.number(),
                        table.quoted())
                == 1;
    }

    public static List<Batch> read(Connection connection, UUID load) throws SQLException {
        String sql = """
                SELECT id, part, loaded, refused, superseded, filtered,
                       ARRAY(SELECT unnest(ARRAY[lower(span), upper(span)]) FROM unnest(spans) span) AS edges,
                       filenodes <@ %s
                       AND (EXISTS (SELECT FROM jdwload.crash_witness w WHERE w.load_id = batch.load_id)
                            OR 'u' <> ALL (SELECT c.relpersistence %s)) AS intact
                FROM jdwload.batch WHERE load_id = ?""".formatted(FILENODES, TABLE_TREE);
        return Sql.list(connection, BatchLog::batch, sql, load);
    }

    /// Removes all trace of a closed load. Without a fence, none of its attempts can commit.
    public static void forget(Connection connection, UUID load) throws SQLException {
        Sql.update(connection, """
                WITH batches AS (DELETE FROM jdwload.batch WHERE load_id = ?),
                     witness AS (DELETE FROM jdwload.crash_witness WHERE load_id = ?)
                DELETE FROM jdwload.fence WHERE load_id = ?""", load, load, load);
    }

    private static Batch batch(ResultSet row) throws SQLException {
        Long[] edges = (Long[]) row.getArray("edges").getArray();
        List<Span> spans = IntStream.range(0, edges.length / 2)
                .mapToObj(index -> new Span(edges[2 * index], edges[2 * index + 1]))
                .toList();
        RowCounts counts = new RowCounts(
                row.getLong("loaded"), row.getLong("refused"), row.getLong("superseded"), row.getLong("filtered"));
        return new Batch(row.getObject("id", UUID.class), row.getInt("part"), spans, counts, row.getBoolean("intact"));
    }
}
