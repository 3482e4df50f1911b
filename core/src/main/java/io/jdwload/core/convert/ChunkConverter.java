package io.jdwload.core.convert;

import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Origin;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.route.Router;
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.text.DecodingScanner;
import io.jdwload.core.text.Fields;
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
    private final ValueRules rules;
    private final Router router;
    private final boolean withOrigin;
    private final RowBuffer[] distributions;

    /// Where each row is built. With one distribution, that is where it stays.
    private final RowBuffer row;

    private @Nullable Reading reading;

    private record Reading(Layout layout, DecodingScanner scanner, FieldCutter cutter, RecordEncoder encoder) {}

    /// @param withOrigin whether each row ends with its [Origin]
    public ChunkConverter(
            List<Column> columns, ValueRules rules, Routing routing, int distributionCount, boolean withOrigin) {
        this.columns = columns;
        this.withOrigin = withOrigin;
        this.rules = rules;
        router = new Router(routing, columns);
        distributions = new RowBuffer[distributionCount];
        Arrays.setAll(distributions, _ -> new RowBuffer(EXPECTED_ROW_BYTES / distributionCount));
        row = distributionCount == 1 ? distributions[0] : new RowBuffer(0);
    }

    /// Neither changes the chunk's bytes nor keeps them.
    public Conversion convert(Chunk chunk, Layout layout) {
        Reading current = readingOf(layout);
        DecodingScanner scanner = current.scanner();
        Origins origins = new Origins(chunk, layout.dialect());
        List<Rejected> rejected = new ArrayList<>();
        int records = 0;
        scanner.reset(chunk.bytes(), 0, chunk.length());
        while (scanner.next()) {
            if (layout.skips(scanner.source())) {
                continue;
            }
            try {
                addRow(current, origins);
            } catch (Unfit unfit) {
                row.abandonRow();
                rejected.add(new Rejected(records, rejection(unfit, origins.of(scanner.source()))));
            }
            records++;
        }
        scanner.release();
        return new Conversion(
                records, Stream.of(distributions).map(RowBuffer::take).toList(), rejected);
    }

    private void addRow(Reading current, Origins origins) throws Unfit {
        DecodingScanner scanner = current.scanner();
        if (scanner.firstBadByte() != DecodingScanner.NONE) {
            throw Unfit.record(
                    RejectCode.INVALID_ENCODING,
                    "the record is not valid " + current.layout().dialect().charset() + " at byte "
                            + (scanner.firstBadByte() + 1) + "; check -e");
        }
        boolean ascii = scanner.isAscii();
        Fields fields = current.cutter().cut(scanner.text(), ascii);
        row.beginRow(columns.size() + (withOrigin ? RowBuffer.ORIGIN_FIELDS : 0));
        current.encoder().encode(fields, ascii, row);
        int distribution = router.distributionOf(row.bytes(), row.rowStart());
        if (distribution == Router.NO_PARTITION) {
            throw Unfit.record(RejectCode.NO_PARTITION, "no partition takes this row");
        }
        if (withOrigin) {
            origins.put(scanner.source(), row);
        }
        row.moveRowTo(distributions[distribution]);
    }

    /// A header that names none of the columns is first noticed here.
    private static Rejection rejection(Unfit unfit, Origin origin) {
        boolean mayBeHeader =
                origin.line() == 1 && (unfit.code == RejectCode.INVALID_VALUE || unfit.code == RejectCode.FIELD_COUNT);
        String hint = mayBeHeader ? "; if this line is a header or a title, skip it with -fh" : "";
        return new Rejection(origin, unfit.column, unfit.code, unfit.problem + hint);
    }

    private Reading readingOf(Layout layout) {
        if (reading == null || !reading.layout().equals(layout)) {
            FieldCutter cutter = FieldCutter.of(layout, columns);
            reading = new Reading(
                    layout,
                    new DecodingScanner(layout.dialect(), cutter.scannedFields()),
                    cutter,
                    new RecordEncoder(layout, cutter, columns, rules));
        }
        return reading;
    }
}
