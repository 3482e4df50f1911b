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
import io.jdwload.postgres.write.TableTraits.Event;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Copies rows straight into the table. It cannot tell which row a server refuses, so one refusal ends it with
/// [Failure.Kind#ROW_REFUSED].
final class DirectWriter implements BatchWriter {
    private final Connection connection;
    private final WritePlan plan;
    private final TableTraits traits;
    private final Clearing clearing;
    private final @Nullable TextCopyRenderer renderer;

    /// The first rows for an empty table, until it is clear whether the load is large.
    private final List<Rows> heldBack = new ArrayList<>();

    private PostponedIndexes indexes = PostponedIndexes.NONE;
    private @Nullable CopyStream copy;
    private long writtenRows;
    private long heldBytes;

    DirectWriter(Connection connection, WritePlan plan, TableTraits traits) throws SQLException {
        if (!traits.allowsCopy()) {
            throw new Failure(Failure.Kind.ROW_REFUSED, plan.table() + " takes rows only through staging.");
        }
        this.connection = connection;
        this.plan = plan;
        this.traits = traits;
        List<ColumnType> types = plan.columns().stream().map(Column::type).toList();
        boolean text = types.stream().anyMatch(type -> type.kind() == ColumnType.Kind.OTHER);
        renderer = text ? new TextCopyRenderer(types) : null;
        clearing = Clearing.begin(connection, plan, traits);
        if (!clearing.truncated() && !EmptyTable.canBeSeized(plan, traits)) {
            startCopy(false);
        }
    }

    @Override
    public void write(Rows rows) throws SQLException {
        writtenRows += rows.count();
        try {
            if (copy != null) {
                copy.write(rows);
            } else if (heldBytes + rows.length() < EmptyTable.LARGE_LOAD_BYTES) {
                heldBack.add(new Rows(Arrays.copyOf(rows.bytes(), rows.length()), rows.length(), rows.count()));
                heldBytes += rows.length();
            } else {
                startLargeLoad().write(rows);
            }
        } catch (SQLException e) {
            throw unlessRowRefused(e);
        }
    }

    @Override
    public RowCounts finish(Consumer<Rejection> refused) throws SQLException {
        try {
            long loaded = (copy != null ? copy : startCopy(clearing.truncated())).flush();
            Sql.execute(connection, SqlText.CHECK_CONSTRAINTS);
            indexes.build(connection);
            clearing.finish(connection);
            return new RowCounts(loaded, 0, 0, writtenRows - loaded);
        } catch (SQLException e) {
            throw unlessRowRefused(e);
        }
    }

    /// The rows held back go in while the indexes are still there, so that input which is full of duplicates is
    /// refused now rather than by the index build at its end.
    private CopyStream startLargeLoad() throws SQLException {
        boolean truncated = clearing.truncated() || truncateIfUnused();
        CopyStream started = startCopy(truncated);
        if (truncated && traits.isPlainAndUnwatched() && !traits.has(Trait.SELF_REFERENCING)) {
            started.flush();
            // A table that has checks pending cannot be altered.
            Sql.execute(connection, SqlText.CHECK_CONSTRAINTS);
            indexes = PostponedIndexes.drop(connection, plan.table(), traits);
        }
        return started;
    }

    /// COPY freezes rows only in storage that its own transaction made.
    private boolean truncateIfUnused() throws SQLException {
        boolean seized = EmptyTable.seize(connection, plan);
        if (seized) {
            Sql.execute(connection, "TRUNCATE " + plan.table().quoted());
        }
        return seized;
    }

    private CopyStream startCopy(boolean truncated) throws SQLException {
        // Self-references and triggers can tell where one statement ends and the next begins.
        boolean cutsShow = traits.has(Trait.SELF_REFERENCING) || traits.reactsTo(Event.INSERT);
        var started = new CopyStream(
                connection,
                plan.destination(),
                renderer,
                truncated && traits.has(Trait.PLAIN),
                cutsShow ? CopyStream.ONE_STATEMENT : CopyStream.FIRST_STATEMENT_BYTES);
        for (Rows rows : heldBack) {
            started.write(rows);
        }
        heldBack.clear();
        copy = started;
        return started;
    }

    private SQLException unlessRowRefused(SQLException exception) {
        if (SqlFailures.refusesRow(exception) || (renderer != null && RowErrors.mayBeBadText(exception))) {
            String message = "%s refused a row: %s".formatted(plan.table(), SqlFailures.causeOf(exception));
            throw new Failure(Failure.Kind.ROW_REFUSED, message, exception);
        }
        return exception;
    }
}
