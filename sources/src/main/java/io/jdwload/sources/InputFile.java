package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.sources.store.BulkStream;
import io.jdwload.sources.store.Store;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/// One input as the text that is loaded: a [Store], seen through the [Transformation]s that its bytes call for.
final class InputFile {
    private static final int STORED_BLOCK_BYTES = 64 << 10;

    private final Store store;
    private final Formats formats;
    private @Nullable Decoding decoding;
    private volatile double storedBytesPerByte = 1;

    InputFile(Store store, Formats formats) {
        this.store = store;
        this.formats = formats;
    }

    String name() {
        return store.name();
    }

    Store store() {
        return store;
    }

    /// Reads the text from `offset` on. Unless it is stored as it is, that means making all the text before it again.
    InputStream open(long offset) throws IOException {
        if (isStoredAsItIs()) {
            return store.open(offset);
        }
        InputStream text = new Text(new Stored(store.open(0)));
        try {
            text.skipNBytes(offset);
            return text;
        } catch (IOException | Failure e) {
            text.close();
            throw e;
        }
    }

    boolean isStoredAsItIs() {
        return decoding().steps().isEmpty();
    }

    /// About how many stored bytes give the text up to `offset`, going by what has been read so far.
    long storedBytesBefore(long offset) {
        return Math.min(store.sizeBytes(), (long) (offset * storedBytesPerByte));
    }

    String fingerprint() {
        try {
            return store.fingerprint();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    Failure unreadable(IOException cause) {
        return cause instanceof EOFException ? store.changed() : store.unreadable(cause);
    }

    /// Found on first use, since a pipe may be long in sending its first bytes.
    synchronized Decoding decoding() {
        if (decoding == null) {
            try {
                decoding = formats.decodingOf(store);
            } catch (IOException e) {
                throw unreadable(e);
            }
        }
        return decoding;
    }

    /// The bytes that go into the first step.
    private final class Stored extends BulkStream {
        private final InputStream stream;
        private long count;

        Stored(InputStream stream) {
            this.stream = stream;
        }

        @Override
        public int read(byte[] into, int at, int length) {
            try {
                int read = stream.read(into, at, length);
                count += Math.max(read, 0);
                return read;
            } catch (IOException e) {
                throw unreadable(e);
            }
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }

    /// The bytes that come out of the last.
    private final class Text extends BulkStream {
        private final Stored stored;
        private final InputStream stream;
        private long count;

        Text(Stored stored) {
            this.stored = stored;
            InputStream last = new BufferedInputStream(stored, STORED_BLOCK_BYTES);
            for (Transformation step : decoding().steps()) {
                last = new TransformedStream(name(), step, last);
            }
            stream = last;
        }

        @Override
        public int read(byte[] into, int at, int length) throws IOException {
            int read = stream.read(into, at, length);
            if (read > 0) {
                count += read;
                storedBytesPerByte = (double) stored.count / count;
            }
            return read;
        }

        @Override
        public long skip(long wanted) throws IOException {
            long skipped = stream.skip(wanted);
            count += skipped;
            return skipped;
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
