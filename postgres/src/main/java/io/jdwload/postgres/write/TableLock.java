package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;

/// The weakest lock under which a mode is right.
enum TableLock {
    /// For what LOCK TABLE would refuse. The first write takes the lock instead.
    NONE,
    ROW_EXCLUSIVE,
    /// Keeps other writers from adding a key that no unique index watches.
    SHARE_ROW_EXCLUSIVE,
    /// Also keeps new references away from the rows that a reload deletes.
    EXCLUSIVE,
    ACCESS_EXCLUSIVE;

    /// Locks the table, and describes it as it stands under the lock.
    static TableTraits take(Connection connection, WritePlan plan) throws SQLException {
        TableLock held = NONE;
        while (true) {
            TableTraits traits = TableTraits.inspect(connection, plan.table());
            TableLock needed = neededBy(plan, traits);
            if (needed.compareTo(held) <= 0) {
                return traits;
            }
            if (needed != ROW_EXCLUSIVE && !plan.soleWriter()) {
                throw Failure.failed(
                        "%s has no unique index on the upsert's key, so several connections cannot share it. Run the load again."
                                .formatted(plan.table()));
            }
            Sql.execute(connection, needed.statement(plan.table()));
            held = needed;
        }
    }

    String statement(TableName table) {
        return "LOCK TABLE %s IN %s MODE".formatted(table.quoted(), name().replace('_', ' '));
    }

    static TableLock neededBy(WritePlan plan, TableTraits traits) {
        if (traits.has(Trait.FOREIGN)) {
            return NONE;
        }
        TableLock forAdding = traits.has(Trait.MAY_INSERT) && !traits.has(Trait.VIEW) ? ROW_EXCLUSIVE : NONE;
        return switch (plan.mode()) {
            case LoadMode.Append _ -> forAdding;
            case LoadMode.Upsert upsert ->
                traits.guards(plan.columnNames(upsert.keyColumns())) ? forAdding : SHARE_ROW_EXCLUSIVE;
            case LoadMode.Reload _ when traits.has(Trait.MAY_TRUNCATE) -> ACCESS_EXCLUSIVE;
            case LoadMode.Reload _ -> traits.has(Trait.MAY_DELETE) ? EXCLUSIVE : NONE;
        };
    }
}
