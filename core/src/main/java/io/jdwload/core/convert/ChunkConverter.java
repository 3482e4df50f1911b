package io.jdwload.core.convert;

import io.jdwload.core.input.Chunk;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.route.Router;
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.text.Ascii;
import io.jdwload.core.text.RecordScanner;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Converts chunks to rows, and sorts the rows by distribution. For one thread.
public final class ChunkConverter {
    private static final int EXPECTED_ROW_BYTES = 384 << 10;

    private final List<Column> columns;
    private final ValueEncoder[] encoders;
    private final Router router;
    private final boolean withOrigin;
    private final RowBuffer[] distributions;

    /// Where each row is built. With one distribution, that is where it stays.
    private final RowBuffer row;

    private @Nullable Reading reading;

    private record Reading(Layout layout, RecordScanner scanner, RecordEncoder encoder) {}

    /// @param withOrigin whether each row ends with its [Origin]
    public ChunkConverter(
            List<Column> columns, ValueRules rules, Routing routing, int distributionCount, boolean withOrigin) {
        this.columns = columns;
        this.withOrigin = withOrigin;
        encoders = columns.stream()
                .map(column -> new ValueEncoder(column.type(), rules))
                .toArray(ValueEncoder[]::new);
        router = new Router(routing, columns);
        distributions = new RowBuffer[distributionCount];
        Arrays.setAll(distributions, _ -> new RowBuffer(EXPECTED_ROW_BYTES / distributionCount));
        row = distributionCount == 1 ? distributions[0] : new RowBuffer(0);
    }

    /// Neither changes the chunk's bytes nor keeps them.
    public Conversion convert(Chunk chunk, Layout layout) {
        Reading current = readingOf(layout);
        RecordScanner scanner = current.scanner();
        Origins origins = new Origins(chunk, layout.dialect());
        boolean ascii = Ascii.isPlain(chunk.bytes(), 0, chunk.length());
        boolean skipsEmptyLines = layout.skipsEmptyLines();
        List<Rejected> rejected = new ArrayList<>();
        int records = 0;
        scanner.reset(chunk.bytes(), 0, chunk.length());
        while (scanner.next()) {
            if (skipsEmptyLines && scanner.isEmptyLine()) {
                continue;
            }
            try {
                addRow(current, ascii, origins);
            } catch (RecordEncoder.Unfit unfit) {
                row.abandonRow();
                rejected.add(new Rejected(
                        records, new Rejection(origins.of(scanner), unfit.column, unfit.code, unfit.problem)));
            }
            records++;
        }
        scanner.release();
        return new Conversion(
                records, Stream.of(distributions).map(RowBuffer::take).toList(), rejected);
    }

    private void addRow(Reading current, boolean ascii, Origins origins) throws RecordEncoder.Unfit {
        row.beginRow(encoders.length + (withOrigin ? RowBuffer.ORIGIN_FIELDS : 0));
        current.encoder().encode(current.scanner(), ascii, row);
        int distribution = router.distributionOf(row.bytes(), row.rowStart());
        if (distribution == Router.NO_PARTITION) {
            throw new RecordEncoder.Unfit("", RejectCode.NO_PARTITION, "no partition takes this row");
        }
        if (withOrigin) {
            origins.put(current.scanner(), row);
        }
        row.moveRowTo(distributions[distribution]);
    }

    private Reading readingOf(Layout layout) {
        if (reading == null || !reading.layout().equals(layout)) {
            reading = new Reading(
                    layout,
                    new RecordScanner(layout.dialect(), layout.fieldCount()),
                    new RecordEncoder(layout, columns, encoders));
        }
        return reading;
    }
}
