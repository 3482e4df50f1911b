package io.jdwload.sources;

import io.jdwload.core.convert.Layout;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.text.LineCounter;
import io.jdwload.core.text.RecordScanner;
import org.jspecify.annotations.Nullable;

/// Cuts the chunks of one source down to a [RowRange]. It must be shown all of them, in order.
final class RowFilter {
    private final RowRange rows;
    private final Layout layout;
    private final RecordScanner scanner;
    private final LineCounter lines;
    private long seen;
    private long skipped;

    RowFilter(RowRange rows, Layout layout) {
        this.rows = rows;
        this.layout = layout;
        scanner = new RecordScanner(layout.dialect(), 0);
        lines = new LineCounter(layout.dialect());
    }

    /// What is in range of the chunk, in the chunk's own array; null if that is no record.
    @Nullable
    Cut keep(Cut cut) {
        if (seen >= rows.first() - 1 && rows.last() == Long.MAX_VALUE) {
            return cut;
        }
        Chunk chunk = cut.chunk();
        int start = -1;
        int end = -1;
        scanner.reset(chunk.bytes(), 0, chunk.length());
        while (scanner.next()) {
            if (layout.skips(scanner)) {
                continue;
            }
            seen++;
            if (seen < rows.first() || seen > rows.last()) {
                skipped++;
            } else {
                start = start < 0 ? scanner.recordStart() : start;
                end = scanner.recordEnd();
            }
        }
        scanner.release();
        return start < 0 ? null : cut.part(start, end, lines);
    }

    long skipped() {
        return skipped;
    }
}
