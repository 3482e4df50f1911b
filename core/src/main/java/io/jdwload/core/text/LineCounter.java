package io.jdwload.core.text;

import static io.jdwload.core.text.Punctuation.CR;
import static io.jdwload.core.text.Punctuation.LF;

import org.jspecify.annotations.Nullable;

/// Counts lines as an editor shows them, so line ends inside quotes count too. Where the record delimiter has no line
/// feed in it, each record is a line. For one thread.
public final class LineCounter {
    private final boolean anyLineEnd;
    private final @Nullable RecordScanner recordsAsLines;

    public LineCounter(Dialect dialect) {
        anyLineEnd = dialect.endsAtAnyLineEnd();
        recordsAsLines = anyLineEnd || dialect.recordDelimiter().contains("\n") ? null : new RecordScanner(dialect, 0);
    }

    /// The number of lines that end between two record boundaries.
    public int count(byte[] bytes, int start, int end) {
        if (recordsAsLines != null) {
            return countRecords(recordsAsLines, bytes, start, end);
        }
        int lineFeeds = Words.count(bytes, start, end, LF);
        return anyLineEnd ? lineFeeds + countLoneReturns(bytes, start, end) : lineFeeds;
    }

    private static int countRecords(RecordScanner scanner, byte[] bytes, int start, int end) {
        int records = 0;
        scanner.reset(bytes, start, end);
        while (scanner.next() && scanner.isTerminated()) {
            records++;
        }
        scanner.release();
        return records;
    }

    private static int countLoneReturns(byte[] bytes, int start, int end) {
        int count = 0;
        int position = start;
        for (; position < end - Long.BYTES; position += Long.BYTES) {
            long returns = Words.matches(Words.at(bytes, position), Words.repeat(CR));
            if (returns != 0) {
                count += Long.bitCount(returns & ~Words.matches(Words.at(bytes, position + 1), Words.repeat(LF)));
            }
        }
        for (; position < end; position++) {
            if (bytes[position] == CR && (position + 1 == end || bytes[position + 1] != LF)) {
                count++;
            }
        }
        return count;
    }
}
