package io.jdwload.core.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Counts lines as an editor shows them, so line ends inside quotes count too. Where the record delimiter has no line
/// feed in it, each record is a line. For one thread.
public final class LineCounter {
    private static final byte CR = '\r';
    private static final byte LF = '\n';

    private final boolean anyLineEnd;

    /// Null where it is enough to count the bytes of ASCII's line ends.
    private final @Nullable RecordScanner lines;

    public LineCounter(Dialect dialect) {
        anyLineEnd = dialect.endsAtAnyLineEnd();
        if (!anyLineEnd && !dialect.recordDelimiter().contains("\n")) {
            lines = new RecordScanner(dialect, 0);
        } else if (Arrays.equals("\n".getBytes(dialect.charset()), new byte[] {LF})) {
            lines = null;
        } else {
            lines = new RecordScanner(Dialect.ofLines(anyLineEnd ? Dialect.ANY_LINE_END : "\n", dialect.charset()), 0);
        }
    }

    /// The number of lines that end between two record boundaries.
    public int count(byte[] bytes, int start, int end) {
        if (lines != null) {
            return countRecords(lines, bytes, start, end);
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
