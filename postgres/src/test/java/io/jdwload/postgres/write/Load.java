package io.jdwload.postgres.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.RowCounts;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.TableName;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.catalog.TableReference;
import io.jdwload.postgres.catalog.TargetTable;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// One transaction of a load, driven as a worker drives it. A record is its fields between `|`, where an empty one
/// is NULL.
final class Load {
    record Result(RowCounts counts, List<Rejection> rejections) {
        /// Each as `line CODE column`.
        List<String> refusals() {
            return rejections.stream()
                    .map(each -> (each.origin().line() + " " + each.code() + " " + each.column()).strip())
                    .toList();
        }

        List<Long> refusedLines() {
            return rejections.stream().map(each -> each.origin().line()).toList();
        }
    }

    private static final int ROWS_PER_WRITE = 1_000;

    private final Connection connection;
    private TableName table;
    private List<Column> columns;
    private LoadMode mode = new LoadMode.Append();
    private boolean staged;
    private boolean dropDuplicates;
    private boolean soleWriter = true;
    private boolean willPrepare;
    private long lines;

    Load(Connection connection, String table) throws SQLException {
        TargetTable target = Catalog.describe(connection, TableReference.parse(table));
        this.connection = connection;
        this.table = target.name();
        // As if the encoders knew of no NOT NULL, so that the writer has to find them.
        columns = target.columns().stream()
                .map(each -> new Column(each.name(), each.type(), false))
                .toList();
    }

    /// Writes another relation that has the same columns.
    Load into(String name) {
        table = new TableName(table.schema(), name);
        return this;
    }

    Load columns(String... names) {
        columns = indexesOf(names).stream().map(columns::get).toList();
        return this;
    }

    Load staged() {
        staged = true;
        return this;
    }

    Load staged(boolean whether) {
        staged = whether;
        return this;
    }

    Load reload() {
        mode = new LoadMode.Reload();
        return this;
    }

    Load upsert(String... keys) {
        List<Integer> keyIndexes = indexesOf(keys);
        List<Integer> others = IntStream.range(0, columns.size())
                .boxed()
                .filter(index -> !keyIndexes.contains(index))
                .toList();
        mode = new LoadMode.Upsert(keyIndexes, others, false);
        return staged();
    }

    Load updating(String... names) {
        mode = new LoadMode.Upsert(((LoadMode.Upsert) mode).keyColumns(), indexesOf(names), false);
        return this;
    }

    Load skippingExisting() {
        mode = new LoadMode.Upsert(((LoadMode.Upsert) mode).keyColumns(), List.of(), true);
        return this;
    }

    Load droppingDuplicates() {
        dropDuplicates = true;
        return staged();
    }

    Load shared() {
        soleWriter = false;
        return this;
    }

    Load prepared() {
        willPrepare = true;
        return this;
    }

    Result commit(String... records) throws SQLException {
        return commit(List.of(records));
    }

    Result commit(List<String> records) throws SQLException {
        Result result = run(records);
        if (willPrepare) {
            Sql.execute(connection, "PREPARE TRANSACTION 'load'");
        }
        connection.setAutoCommit(true);
        if (willPrepare) {
            Sql.execute(connection, "COMMIT PREPARED 'load'");
        }
        return result;
    }

    /// Leaves the transaction open, unless it fails.
    Result run(List<String> records) throws SQLException {
        try {
            BatchWriter writer = begin();
            write(writer, records);
            List<Rejection> rejections = new ArrayList<>();
            RowCounts counts = writer.finish(rejections::add);
            assertThat(counts.total()).isEqualTo(records.size());
            assertThat(counts.refused()).isEqualTo(rejections.size());
            return new Result(counts, rejections);
        } catch (SQLException | Failure e) {
            connection.rollback();
            connection.setAutoCommit(true);
            throw e;
        }
    }

    BatchWriter begin() throws SQLException {
        connection.setAutoCommit(false);
        return BatchWriter.begin(
                connection,
                new WritePlan(table, columns, mode, staged, dropDuplicates, soleWriter, soleWriter, willPrepare));
    }

    void write(BatchWriter writer, List<String> records) throws SQLException {
        List<ValueEncoder> encoders = columns.stream()
                .map(column -> new ValueEncoder(column.type(), new ValueRules("UTC", Set.of())))
                .toList();
        var buffer = new RowBuffer(1 << 16);
        for (String record : records) {
            encode(record, encoders, buffer);
            if (lines % ROWS_PER_WRITE == 0) {
                hand(writer, buffer.take());
            }
        }
        hand(writer, buffer.take());
    }

    private static void hand(BatchWriter writer, Rows rows) throws SQLException {
        writer.write(rows);
        Arrays.fill(rows.bytes(), (byte) 0);
    }

    private void encode(String record, List<ValueEncoder> encoders, RowBuffer buffer) {
        String[] fields = record.split("\\|", -1);
        buffer.beginRow(fields.length + (staged ? RowBuffer.ORIGIN_FIELDS : 0));
        for (int index = 0; index < fields.length; index++) {
            byte[] field = fields[index].getBytes(UTF_8);
            if (field.length == 0) {
                buffer.putNull();
                continue;
            }
            try {
                encoders.get(index).encode(field, 0, field.length, buffer);
            } catch (InvalidValue e) {
                throw new AssertionError(record, e);
            }
        }
        lines++;
        if (staged) {
            buffer.putOrigin(lines * 1_000, lines, record.length());
        }
        buffer.endRow();
    }

    private List<Integer> indexesOf(String... names) {
        List<String> all = columns.stream().map(Column::name).toList();
        return Arrays.stream(names).map(all::indexOf).toList();
    }
}
