package io.jdwload.core.text;

import static io.jdwload.core.text.Punctuation.CR;
import static io.jdwload.core.text.Punctuation.LF;

/// Finds where text can be cut between records. It agrees with [RecordScanner], but for the usual dialects never
/// visits the fields, since one thread does this for a whole load. For one thread.
public final class BoundaryFinder {
    private final Punctuation punctuation;
    private final RecordScanner scanner;
    private final boolean anyLineEnd;
    private final boolean needsReturn;
    private final boolean recordsAreLines;

    public BoundaryFinder(Dialect dialect) {
        punctuation = new Punctuation(dialect);
        scanner = new RecordScanner(dialect, 0);
        anyLineEnd = dialect.endsAtAnyLineEnd();
        needsReturn = dialect.recordDelimiter().equals("\r\n");
        String delimiter = dialect.fieldDelimiter();
        recordsAreLines =
                (anyLineEnd || needsReturn || dialect.recordDelimiter().equals("\n"))
                        && !delimiter.contains("\r")
                        && !delimiter.contains("\n");
    }

    /// The end of the last record that is certain to be whole whatever text follows `end`, or `start` if none is.
    /// A record must begin at `start`.
    public int lastBoundary(byte[] bytes, int start, int end) {
        // A CR at the very end may be the first half of a CRLF. One that is followed by a CR is not.
        int certainEnd = anyLineEnd && end > start && bytes[end - 1] == CR ? end - 1 : end;
        if (recordsAreLines) {
            if (punctuation.quote.length == 0 || Words.count(bytes, start, certainEnd, punctuation.quote[0]) == 0) {
                return lastLineEnd(bytes, start, certainEnd);
            }
            if (punctuation.quote.length == 1 && punctuation.fieldDelimiter.length == 1) {
                return lastLineEndOutsideQuotes(bytes, start, certainEnd);
            }
        }
        return lastScannedEnd(bytes, start, certainEnd);
    }

    private int lastLineEnd(byte[] bytes, int start, int end) {
        for (int position = end - 1; position >= start; position--) {
            boolean endsLine = bytes[position] == LF
                    ? !needsReturn || (position > start && bytes[position - 1] == CR)
                    : anyLineEnd && bytes[position] == CR;
            if (endsLine) {
                return position + 1;
            }
        }
        return start;
    }

    /// Works on masks with a bit for each byte of a block. Quotes open and close in turn, a doubled one closing and
    /// opening again, once those that would open in the middle of a field have been struck out.
    private int lastLineEndOutsideQuotes(byte[] bytes, int start, int end) {
        int boundary = start;
        long startsInside = 0;
        long mayOpenFirst = 1;
        long followsReturn = 0;
        for (int block = start; block < end; block += Words.BLOCK_BYTES) {
            long lineEnds = Words.mask(bytes, block, end, LF);
            long returns = Words.mask(bytes, block, end, CR);
            if (anyLineEnd) {
                lineEnds |= returns;
            } else if (needsReturn) {
                lineEnds &= returns << 1 | followsReturn;
            }
            long fieldEnds = lineEnds | Words.mask(bytes, block, end, punctuation.fieldDelimiter[0]);
            long quotes = Words.mask(bytes, block, end, punctuation.quote[0]);
            long inside;
            long strays;
            do {
                inside = runningParity(quotes) ^ startsInside;
                strays = quotes & inside & ~((fieldEnds | quotes) << 1 | mayOpenFirst);
                quotes ^= Long.lowestOneBit(strays);
            } while (strays != 0);

            long recordEnds = lineEnds & ~inside;
            boundary = recordEnds == 0 ? boundary : block + Long.SIZE - Long.numberOfLeadingZeros(recordEnds);
            startsInside = inside >> 63;
            mayOpenFirst = (fieldEnds | quotes) >>> 63;
            followsReturn = returns >>> 63;
        }
        return boundary;
    }

    /// Sets each bit at or below which `bits` has an odd number set.
    private static long runningParity(long bits) {
        bits ^= bits << 1;
        bits ^= bits << 2;
        bits ^= bits << 4;
        bits ^= bits << 8;
        bits ^= bits << 16;
        return bits ^ bits << 32;
    }

    private int lastScannedEnd(byte[] bytes, int start, int end) {
        int boundary = start;
        scanner.reset(bytes, start, end);
        while (scanner.next() && scanner.isTerminated()) {
            boundary = scanner.recordEnd();
        }
        scanner.release();
        return boundary;
    }
}
