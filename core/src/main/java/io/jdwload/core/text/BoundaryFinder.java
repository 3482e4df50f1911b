package io.jdwload.core.text;

import java.util.List;

/// Finds where text can be cut between records. It agrees with [RecordScanner], but for the usual dialects works back
/// from the end and never visits the fields, since one thread does this for a whole load. For one thread.
public final class BoundaryFinder {
    private final Punctuation punctuation;
    private final Encoding encoding;
    private final RecordScanner scanner;

    /// The CR of a dialect in which it may be the first half of a CRLF.
    private final Token halfLineEnd;

    private final boolean recordsAreLines;

    public BoundaryFinder(Dialect dialect) {
        punctuation = new Punctuation(dialect);
        encoding = punctuation.encoding;
        scanner = new RecordScanner(dialect, 0);
        halfLineEnd = new Token((dialect.endsAtAnyLineEnd() ? "\r" : "").getBytes(dialect.charset()));
        String others =
                dialect.fieldDelimiter() + dialect.quote() + dialect.escape().character();
        recordsAreLines = List.of(Dialect.ANY_LINE_END, "\n", "\r\n", "\r").contains(dialect.recordDelimiter())
                && !others.contains("\r")
                && !others.contains("\n");
    }

    /// The end of the last record that is certain to be whole whatever text follows `end`, or `start` if none is.
    /// A record must begin at `start`.
    public int lastBoundary(byte[] bytes, int start, int end) {
        int certainEnd = end - (end - start) % encoding.unitBytes();
        if (certainEnd > start && halfLineEnd.isAt(bytes, certainEnd - halfLineEnd.length, certainEnd)) {
            certainEnd -= halfLineEnd.length;
        }
        if (recordsAreLines) {
            boolean quoted = punctuation.quote.mayBeIn(bytes, start, certainEnd);
            boolean escaped = punctuation.escape.mayBeIn(bytes, start, certainEnd);
            if (!quoted && !escaped) {
                return lastLineEnd(bytes, start, certainEnd);
            }
            if (!quoted && isOneByte(punctuation.escape)) {
                return lastUnescapedLineEnd(bytes, start, certainEnd);
            }
            if (!escaped && isOneByte(punctuation.quote) && isOneByte(punctuation.fieldDelimiter)) {
                return lastLineEndOutsideQuotes(bytes, start, certainEnd);
            }
        }
        return lastScannedEnd(bytes, start, certainEnd);
    }

    private boolean isOneByte(Token token) {
        return token.length == 1 && encoding.standsAlone(token.bytes[0]);
    }

    private int lastLineEnd(byte[] bytes, int start, int end) {
        for (int position = end - encoding.unitBytes(); position >= start; position -= encoding.unitBytes()) {
            int length = punctuation.terminatorAt(bytes, position, end);
            if (length > 0) {
                return position + length;
            }
        }
        return start;
    }

    /// Escapes pair up, so a line end is escaped if an odd number stand before it.
    private int lastUnescapedLineEnd(byte[] bytes, int start, int end) {
        int boundary = lastLineEnd(bytes, start, end);
        while (boundary > start) {
            int lineEnd = boundary - terminatorBefore(bytes, start, boundary);
            int escapes = startOfRun(bytes, start, lineEnd, punctuation.escape);
            if ((lineEnd - escapes) % 2 == 0) {
                break;
            }
            boundary = lastLineEnd(bytes, start, escapes);
        }
        return boundary;
    }

    /// An even run of quotes changes nothing. An odd run where a field could start opens one or closes it. Any other
    /// odd run closes a field or is data in an unquoted one, so the text after it is outside quotes whatever came
    /// before, and the search need go no further back.
    private int lastLineEndOutsideQuotes(byte[] bytes, int start, int end) {
        // The answer, in each of the two states that the text could be in at `position`.
        int ifOutside = start;
        int ifInside = start;
        for (int position = end; position > start; ) {
            int runEnd = Words.afterLast(bytes, start, position, punctuation.quote.bytes[0]);
            if (ifOutside == start) {
                int lineEnd = lastLineEnd(bytes, runEnd, position);
                ifOutside = lineEnd > runEnd ? lineEnd : start;
            }
            position = startOfRun(bytes, start, runEnd, punctuation.quote);
            if ((runEnd - position) % 2 == 0) {
                continue;
            }
            if (couldStartField(bytes, start, position)) {
                int swapped = ifOutside;
                ifOutside = ifInside;
                ifInside = swapped;
            } else if (ifOutside > start) {
                break;
            } else {
                ifInside = start;
            }
        }
        return ifOutside;
    }

    private boolean couldStartField(byte[] bytes, int start, int position) {
        return position == start
                || bytes[position - 1] == punctuation.fieldDelimiter.first
                || terminatorBefore(bytes, start, position) > 0;
    }

    /// The length of the line end that ends at `position`; 0 if none does.
    private int terminatorBefore(byte[] bytes, int start, int position) {
        return position - start >= 2 && punctuation.terminatorAt(bytes, position - 2, position) == 2
                ? 2
                : punctuation.terminatorAt(bytes, position - 1, position);
    }

    private static int startOfRun(byte[] bytes, int start, int end, Token repeated) {
        int position = end;
        while (position > start && bytes[position - 1] == repeated.first) {
            position--;
        }
        return position;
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
