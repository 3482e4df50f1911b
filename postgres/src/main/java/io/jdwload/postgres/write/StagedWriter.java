package io.jdwload.postgres.write;

import io.jdwload.core.LoadMode;
import io.jdwload.core.RowCounts;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.row.Rows;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Gathers rows in a staging table, and at the end lets in those that loading one row at a time would.
final class StagedWriter implements BatchWriter {
    private static final int WORK_MEMORY_MEGABYTES = 128;

    private final Connection connection;
    private final WritePlan plan;
    private final TableTraits traits;
    private final List<StagedColumn> columns;
    private final Scratch scratch;
    private final Publisher publisher;
    private final Clearing clearing;
    private final String arrivals;
    private final CopyStream copy;
    private long writtenBytes;

    StagedWriter(Connection connection, WritePlan plan, TableTraits traits) throws SQLException {
        this.connection = connection;
        this.plan = plan;
        this.traits = traits;
        columns = StagedColumn.of(connection, plan);
        scratch = Scratch.open(connection, plan);
        publisher = plan.mode() instanceof LoadMode.Upsert mode
                ? new Upsert(UpsertTerms.of(plan, mode, columns), traits, connection)
                : new Append(plan, traits, scratch);
        // A deferred check would come too late to tell which row failed it.
        Sql.execute(connection, SqlText.CHECK_CONSTRAINTS);
        clearing = Clearing.begin(connection, plan, traits);
        arrivals = createTable(StagedColumn::arrivalDefinition);
        // Frozen rows need no visibility checks in the scans that follow.
        copy = new CopyStream(connection, arrivals, null, true, CopyStream.LARGEST_STATEMENT_BYTES);
    }

    @Override
    public void write(Rows rows) throws SQLException {
        writtenBytes += rows.length();
        copy.write(rows);
    }

    @Override
    public RowCounts finish(Consumer<Rejection> refused) throws SQLException {
        copy.flush();
        Sql.execute(connection, SqlText.raiseMemory("work_mem", WORK_MEMORY_MEGABYTES) + """
                ; SET LOCAL jit = off; SET LOCAL synchronize_seqscans = off
                ; SET LOCAL default_statistics_target = 10; SET LOCAL extra_float_digits = 3""");
        Staging staging = convert(new Staging(connection, arrivals, columns, Verdicts.create(connection, scratch)));
        Sql.execute(connection, "ANALYZE " + staging.table());
        long dropped = plan.dropDuplicates() ? dropDuplicates(staging) : 0;
        RowCounts counts = publish(staging)
                .plus(new RowCounts(0, 0, 0, dropped))
                .plus(staging.verdicts().report(refused));
        clearing.finish(connection);
        Sql.execute(connection, SqlText.CHECK_CONSTRAINTS);
        scratch.dropAll();
        return counts;
    }

    /// Gives every column its own type, refusing the rows that have a value which is not of it.
    private Staging convert(Staging arrived) throws SQLException {
        List<StagedColumn> doubtful =
                columns.stream().filter(StagedColumn::needsConversion).toList();
        if (doubtful.isEmpty()) {
            return arrived;
        }
        String typed = createTable(StagedColumn::definition);
        String values = columns.stream().map(column -> column.converted("s")).collect(Collectors.joining(", "));
        String conversion =
                "INSERT INTO %s SELECT %s, %s FROM %s s".formatted(typed, values, Staging.ORIGIN_OF_S, arrivals);
        if (!Savepoints.attempt(connection, e -> SqlFailures.refusesRow(e) || RowErrors.mayBeBadText(e), conversion)) {
            new RowByRow(arrived, plan).probe(doubtful);
            Sql.execute(connection, conversion);
        }
        return new Staging(connection, typed, columns, arrived.verdicts());
    }

    /// Every type has a text form, though not every type has an equality. Its digest keeps the sort narrow. An
    /// upsert keeps the last copy, which may have to supersede a different row between the two.
    private long dropDuplicates(Staging staging) throws SQLException {
        return staging.removeRepeats(
                "sha256(textsend(ROW(%s)::text))".formatted(SqlText.names(plan.columnNames())),
                plan.mode() instanceof LoadMode.Upsert ? Staging.Keep.LAST : Staging.Keep.FIRST);
    }

    private RowCounts publish(Staging staging) throws SQLException {

        Optional<RowCounts> inSets = Savepoints.attempt(connection, RowErrors::callsForRowByRow, () -> {
            PostponedIndexes indexes = writtenBytes >= EmptyTable.LARGE_LOAD_BYTES && holdsEmptyTable()
                    ? PostponedIndexes.drop(connection, plan.table(), traits)
                    : PostponedIndexes.NONE;
            Optional<RowCounts> counts = publisher.inSets(staging);
            if (counts.isPresent()) {
                indexes.build(connection);
            }
            return counts;
        });
        return inSets.isPresent() ? inSets.get() : publisher.rowByRow(staging);
    }

    private boolean holdsEmptyTable() throws SQLException {
        return clearing.truncated()
                || (traits.hasIndexes() && EmptyTable.canBeSeized(plan, traits) && EmptyTable.seize(connection, plan));
    }

    private String createTable(Function<StagedColumn, String> definition) throws SQLException {
        return scratch.create(columns.stream()
                .map(definition)
                .collect(Collectors.joining(", ", "(", ", " + Staging.ORIGIN_DEFINITION + ")")));
    }
}
