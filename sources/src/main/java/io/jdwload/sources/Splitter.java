package io.jdwload.sources;

import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import io.jdwload.core.text.BoundaryFinder;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.LineCounter;
import io.jdwload.core.text.Quoting;
import io.jdwload.core.text.RecordScanner;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Cuts one source into chunks of whole records.
final class Splitter implements Closeable {
    private static final int LONG_RECORD_BYTES = 1 << 20;

    private final Source source;
    private final InputStream stream;
    private final BoundaryFinder boundaries;
    private final LineCounter lines;
    private final int chunkSizeBytes;
    private final int maxRecordBytes;
    private final Turn turn;
    private Bookmark bookmark;

    /// Holds what has been read beyond the bookmark.
    private byte[] buffer;

    private int filled;
    private boolean exhausted;

    /// Several splitters work at once, but memory has room for only one long record.
    interface Turn {
        void await() throws InterruptedException;
    }

    Splitter(Source source, Bookmark from, int chunkSizeBytes, int maxRecordBytes, Turn turn) throws IOException {
        this.turn = turn;
        this.source = source;
        this.chunkSizeBytes = Math.min(chunkSizeBytes, maxRecordBytes);
        this.maxRecordBytes = maxRecordBytes;
        bookmark = from;
        stream = source.file().open(Position.offset(from.position()));
        boundaries = new BoundaryFinder(source.layout().dialect());
        lines = new LineCounter(source.layout().dialect());
        buffer = Buffers.take(chunkSizeBytes);
    }

    /// The next chunk, which ends at or before the record boundary `limitPosition`; null at the end of the source.
    @Nullable
    Chunk next(long limitPosition) throws IOException, InterruptedException {
        long allowed = limitPosition - bookmark.position();
        // The byte after the longest record shows whether its CR is half of a CRLF.
        for (int wanted = chunkSizeBytes; ; wanted = Math.min(2 * wanted, maxRecordBytes + 1)) {
            fill(wanted);
            int length =
                    allowed <= filled ? (int) allowed : boundaries.lastBoundary(buffer, 0, Math.min(wanted, filled));
            if (length == 0 && exhausted && filled <= wanted && filled <= maxRecordBytes) {
                checkQuotesClose();
                length = filled;
            }
            if (length > 0 || filled == 0) {
                return length == 0 ? null : cut(length);
            }
            if (wanted > maxRecordBytes) {
                throw faultHere(
                        "the record is longer than %,d bytes. Look for a quote that never closes, and check -r, -s and -l."
                                .formatted(maxRecordBytes));
            }
        }
    }

    Bookmark bookmark() {
        return bookmark;
    }

    private void fill(int wanted) throws IOException, InterruptedException {
        if (wanted > buffer.length) {
            if (wanted > LONG_RECORD_BYTES) {
                turn.await();
            }
            moveToNewBuffer(0, wanted);
        }
        if (filled < wanted && !exhausted) {
            filled += stream.readNBytes(buffer, filled, wanted - filled);
            exhausted = filled < wanted;
        }
    }

    private Chunk cut(int length) {
        if (Position.offset(bookmark.position()) + length > Position.MAX_SOURCE_BYTES) {
            throw faultHere("a source may hold at most 16 TiB of text. Split it into several.");
        }
        byte[] bytes = buffer;
        moveToNewBuffer(length, Math.max(chunkSizeBytes, filled - length));
        Chunk chunk = new Chunk(bookmark, fitted(bytes, length), length);
        bookmark = new Bookmark(chunk.endPosition(), bookmark.line() + lines.count(chunk.bytes(), 0, length));
        return chunk;
    }

    /// A small file must not hold on to a whole chunk's array.
    private static byte[] fitted(byte[] bytes, int length) {
        if (length > bytes.length / 4) {
            return bytes;
        }
        byte[] smaller = Buffers.take(length);
        System.arraycopy(bytes, 0, smaller, 0, length);
        Buffers.give(bytes);
        return smaller;
    }

    private void moveToNewBuffer(int from, int capacity) {
        byte[] next = Buffers.take(capacity);
        filled -= from;
        System.arraycopy(buffer, from, next, 0, filled);
        buffer = next;
    }

    /// A quote that runs to the end would make one reject of any number of good records, and slip past the limit.
    private void checkQuotesClose() {
        RecordScanner last = new RecordScanner(source.layout().dialect(), 0);
        last.reset(buffer, 0, filled);
        if (last.next() && last.quoting() == Quoting.UNCLOSED && holdsSeveralLines()) {
            throw faultHere("a quote opens and never closes. Close it, or turn quoting off with -s ''.");
        }
    }

    private boolean holdsSeveralLines() {
        Dialect dialect = source.layout().dialect();
        String recordEnd = dialect.endsAtAnyLineEnd() ? "[\r\n]" : Pattern.quote(dialect.recordDelimiter());
        return Pattern.compile(recordEnd + "\\s*+\\S")
                .matcher(new String(buffer, 0, filled, dialect.charset()))
                .find();
    }

    private Failure faultHere(String problem) {
        return Failure.failed(source.name() + ":" + bookmark.line() + ": " + problem);
    }

    @Override
    public void close() throws IOException {
        Buffers.give(buffer);
        stream.close();
    }
}
