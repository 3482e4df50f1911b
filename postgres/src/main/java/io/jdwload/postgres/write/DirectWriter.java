package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.value.TextCopyRenderer;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/// Copies rows straight into the table. It cannot tell which row a server refuses, so one refusal ends it with
/// [Failure.Kind#ROW_REFUSED].
final class DirectWriter implements BatchWriter {
    private final Connection connection;
    private final CopyStream copy;
    private long writtenRows;

    DirectWriter(Connection connection, WritePlan plan) {
        this.connection = connection;
        List<ColumnType> types = plan.columns().stream().map(Column::type).toList();
        boolean text = types.stream().anyMatch(type -> type.kind() == ColumnType.Kind.OTHER);
        copy = new CopyStream(
                connection,
                plan.table().quoted() + " (" + SqlText.names(plan.columnNames()) + ")",
                text ? new TextCopyRenderer(types) : null,
                false,
                CopyStream.FIRST_STATEMENT_BYTES);
    }

    @Override
    public void write(Rows rows) throws SQLException {
        writtenRows += rows.count();
        try {
            copy.write(rows);
        } catch (SQLException e) {
            throw unlessRowRefused(e);
        }
    }

    @Override
    public RowCounts finish(Consumer<Rejection> refused) throws SQLException {
        try {
            long loaded = copy.finish();
            Sql.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
            return new RowCounts(loaded, 0, 0, writtenRows - loaded);
        } catch (SQLException e) {
            throw unlessRowRefused(e);
        }
    }

    private static SQLException unlessRowRefused(SQLException exception) {
        if (SqlFailures.refusesRow(exception)) {
            throw new Failure(Failure.Kind.ROW_REFUSED, "A row was refused: " + exception.getMessage(), exception);
        }
        return exception;
    }
}
