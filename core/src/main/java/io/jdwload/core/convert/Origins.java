package io.jdwload.core.convert;

import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Origin;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.LineCounter;
import io.jdwload.core.text.RecordScanner;

/// Finds where the records of one chunk came from. Lines are counted only up to records that are asked about, which
/// must come in order.
final class Origins {
    private final Chunk chunk;
    private final LineCounter lines;
    private int countedTo;
    private long line;

    Origins(Chunk chunk, Dialect dialect) {
        this.chunk = chunk;
        lines = new LineCounter(dialect);
        line = chunk.start().line();
    }

    Origin of(RecordScanner record) {
        return new Origin(positionOf(record), lineOf(record), record.recordEnd() - record.recordStart());
    }

    void put(RecordScanner record, RowBuffer row) {
        row.putOrigin(positionOf(record), lineOf(record), record.recordEnd() - record.recordStart());
    }

    private long positionOf(RecordScanner record) {
        return chunk.start().position() + record.recordStart();
    }

    private long lineOf(RecordScanner record) {
        line += lines.count(chunk.bytes(), countedTo, record.recordStart());
        countedTo = record.recordStart();
        return line;
    }
}
