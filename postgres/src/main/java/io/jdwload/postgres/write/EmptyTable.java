package io.jdwload.postgres.write;

import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/// Lets a large load into an empty table take the shortcuts of a reload, where nobody can tell.
final class EmptyTable {
    /// Below this the shortcuts save too little to be worth keeping readers out, or rebuilding an index.
    static final int LARGE_LOAD_BYTES = 4 << 20;

    private EmptyTable() {}

    static boolean canBeSeized(WritePlan plan, TableTraits traits) {
        return plan.isOnlyTransaction()
                && traits.isEmpty()
                && traits.isPlainAndUnwatched()
                && traits.has(Trait.MAY_TRUNCATE)
                && !traits.has(Trait.REFERENCED);
    }

    /// Takes the table for this transaction alone, if it is still empty and nobody is using it.
    static boolean seize(Connection connection, WritePlan plan) throws SQLException {
        return Savepoints.attempt(connection, Savepoints::isLockTaken, () -> {
                    Sql.execute(connection, TableLock.ACCESS_EXCLUSIVE.statement(plan.table()) + " NOWAIT");
                    return Optional.of(TableTraits.inspect(connection, plan.table()))
                            .filter(traits -> canBeSeized(plan, traits));
                })
                .isPresent();
    }
}
