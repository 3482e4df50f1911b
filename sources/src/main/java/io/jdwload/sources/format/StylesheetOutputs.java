package io.jdwload.sources.format;

import io.jdwload.core.Failure;
import io.jdwload.sources.Transformation;
import io.jdwload.sources.store.BulkStream;
import io.jdwload.sources.store.SpoolFile;
import io.jdwload.sources.store.SpoolSpace;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/// What a stylesheet makes of a load's documents. It runs once for each, and its text is kept in the spool: a second
/// run would be slow, and could give other text.
public final class StylesheetOutputs implements AutoCloseable {
    private static final int BLOCK_BYTES = 64 << 10;

    private final Stylesheet stylesheet;
    private final SpoolFile spool;
    private final Map<String, Output> byDocument = new TreeMap<>();

    /// Held for a whole run, since memory may have room for only one document.
    private final Object running = new Object();

    private long spooledBytes;

    private record Output(long start, long end, long checksum) {}

    public StylesheetOutputs(Path stylesheet, SpoolSpace space) {
        this.stylesheet = new Stylesheet(stylesheet);
        spool = new SpoolFile(space);
    }

    /// The step from the document with this key to its text.
    public Transformation of(String key) {
        return new Transformation() {
            @Override
            public InputStream apply(InputStream input) throws IOException {
                try (input) {
                    return read(outputOf(key, input));
                }
            }

            @Override
            public String describe(IOException fault) {
                return "cannot be transformed by the stylesheet: " + fault.getMessage();
            }
        };
    }

    /// Differs if the text of any document so far does.
    public String fingerprint() {
        synchronized (running) {
            return byDocument.values().stream().map(Output::checksum).toList().toString();
        }
    }

    private Output outputOf(String key, InputStream document) throws IOException {
        synchronized (running) {
            Output output = byDocument.get(key);
            if (output == null) {
                output = run(document);
                byDocument.put(key, output);
            }
            return output;
        }
    }

    private Output run(InputStream document) throws IOException {
        long start = spooledBytes;
        CRC32C checksum = new CRC32C();
        try (OutputStream text =
                new BufferedOutputStream(new CheckedOutputStream(new Appender(), checksum), BLOCK_BYTES)) {
            stylesheet.run(document, text);
        } catch (OutOfMemoryError _) {
            throw new IOException("a stylesheet needs the whole document in memory. Allow more, as with"
                    + " JDWLOAD_JAVA_OPTS=-Xmx4g, or stream it with --record.");
        }
        return new Output(start, spooledBytes, checksum.getValue());
    }

    private InputStream read(Output output) {
        return new BulkStream() {
            private long offset = output.start();

            @Override
            public int read(byte[] into, int at, int length) throws IOException {
                if (offset == output.end()) {
                    return -1;
                }
                int count = (int) Math.min(length, output.end() - offset);
                synchronized (spool) {
                    spool.read(offset, into, at, count);
                }
                offset += count;
                return count;
            }
        };
    }

    @Override
    public void close() {
        synchronized (spool) {
            spool.close();
        }
    }

    private final class Appender extends OutputStream {
        @Override
        public void write(byte[] bytes, int at, int length) {
            synchronized (spool) {
                if (!spool.write(spooledBytes, Arrays.copyOfRange(bytes, at, at + length), length)) {
                    throw Failure.failed("There is no room for the stylesheet's output. " + spool.whyFull());
                }
            }
            spooledBytes += length;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }
    }
}
