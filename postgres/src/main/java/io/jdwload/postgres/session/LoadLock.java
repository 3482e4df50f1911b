package io.jdwload.postgres.session;

import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/// The lock on the control server on which the loads of one table queue. It also tells others which loads are running.
///
/// It lives in an open transaction on a connection of its own, so it works through a pooler and dies with its holder.
public final class LoadLock {
    // The first halves of the advisory lock keys: "jdwT" and "jdwL".
    private static final int TABLE_KEYS = 0x6a647754;
    private static final int LOAD_KEYS = 0x6a64774c;

    private LoadLock() {}

    /// Takes the table's lock if it is free. The connection must be in a transaction, and stay in it.
    public static boolean tryTake(Connection connection, long tableOid) throws SQLException {
        return Sql.one(connection, row -> row.getBoolean(1), "SELECT pg_try_advisory_xact_lock(?, ?)", TABLE_KEYS, (int)
                tableOid);
    }

    /// Marks a load as running for as long as the table's lock is held.
    public static void announce(Connection connection, UUID load) throws SQLException {
        Sql.execute(connection, "SELECT pg_advisory_xact_lock_shared(?, ?)", LOAD_KEYS, load.hashCode());
    }

    /// A test for whether a load is running now.
    public static Predicate<UUID> running(Connection connection) throws SQLException {
        Set<Integer> announced = Set.copyOf(Sql.list(
                connection,
                row -> (int) row.getLong(1),
                "SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND classid::bigint = ? AND objsubid = 2",
                LOAD_KEYS));
        return load -> announced.contains(load.hashCode());
    }
}
