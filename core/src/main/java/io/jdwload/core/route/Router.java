package io.jdwload.core.route;

import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.List;

/// Finds the distribution of each row, without allocating. For one thread at a time.
public final class Router {
    public static final int NO_PARTITION = -1;

    /// One level of partitioning, ready to run.
    interface Step {
        int distributionOf(KeyFields row);
    }

    private final List<Column> columns;
    private final Step first;
    private final KeyFields row;
    private int fieldsNeeded;

    public Router(Routing routing, List<Column> columns) {
        this.columns = columns;
        this.first = compile(routing);
        this.row = new KeyFields(fieldsNeeded);
    }

    /// Whether values of this kind can be a hash key. An enum hashes by an OID that only its server knows.
    public static boolean canHash(Kind kind) {
        return canCompare(kind) && kind != Kind.ENUM;
    }

    /// Whether values of this kind can be a range or list key. Text is compared byte by byte.
    public static boolean canCompare(Kind kind) {
        return kind != Kind.JSON && kind != Kind.JSONB && kind != Kind.OTHER;
    }

    /// The distribution of the binary COPY row whose field count is at `rowStart`, or [#NO_PARTITION].
    public int distributionOf(byte[] rows, int rowStart) {
        row.moveTo(rows, rowStart);
        return first.distributionOf(row);
    }

    private Step compile(Routing routing) {
        return switch (routing) {
            case Routing.Leaf(int distribution) -> _ -> distribution;
            case Routing.Nowhere() -> _ -> NO_PARTITION;
            case Routing.ByHash hash -> new HashStep(hash, keyTypes(hash.keyColumns()), this::compile);
            case Routing.ByRange range -> new RangeStep(range, keyTypes(range.keyColumns()), this::compile);
            case Routing.ByList list -> new ListStep(list, keyType(list.keyColumn()), this::compile);
        };
    }

    private List<ColumnType> keyTypes(List<Integer> keyColumns) {
        return keyColumns.stream().map(this::keyType).toList();
    }

    private ColumnType keyType(int keyColumn) {
        fieldsNeeded = Math.max(fieldsNeeded, keyColumn + 1);
        return columns.get(keyColumn).type();
    }
}
