package io.jdwload.postgres.write;

import io.jdwload.core.RowCounts;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.row.Rows;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;

/// Writes one transaction's rows to one table. From [#begin] until [#finish] returns, the connection is the
/// writer's alone, since a COPY may be open on it. To abort, close the connection.
public interface BatchWriter {
    /// Takes the locks that the mode needs, and empties the table for a reload.
    ///
    /// @param connection in a READ COMMITTED transaction, outside any savepoint
    static BatchWriter begin(Connection connection, WritePlan plan) throws SQLException {
        // Nobody reads the socket during a COPY, so a notice for each row would fill it and stall both ends.
        Sql.execute(connection, "SET LOCAL client_min_messages = error");
        TableTraits traits = TableLock.take(connection, plan);
        return plan.staged() ? new StagedWriter(connection, plan, traits) : new DirectWriter(connection, plan, traits);
    }

    /// Adds the next rows in input order. Their array is free again when this returns.
    void write(Rows rows) throws SQLException;

    /// Checks every constraint, deferred ones too, and leaves only COMMIT or PREPARE to do.
    ///
    /// @param refused gets the rows that the server would not take, in input order
    /// @return counts that add up to the rows written
    RowCounts finish(Consumer<Rejection> refused) throws SQLException;
}
