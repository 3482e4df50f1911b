package io.jdwload.sources.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.jdwload.core.convert.Provenance;
import io.jdwload.sources.store.BulkStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// JSON Lines that are made a piece at a time, under a heading that says what from.
abstract class JsonLinesStream extends BulkStream {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .rootValueSeparator((String) null)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private ByteBuffer piece;

    JsonLinesStream(Provenance provenance) {
        piece = ByteBuffer.wrap(provenance.heading().getBytes(UTF_8));
    }

    static JsonGenerator writerTo(OutputStream lines) throws IOException {
        return JSON.createGenerator(lines);
    }

    /// Some more lines, or null at the end.
    abstract byte @Nullable [] nextPiece() throws IOException;

    @Override
    public final int read(byte[] into, int at, int length) throws IOException {
        while (!piece.hasRemaining()) {
            byte[] next = nextPiece();
            if (next == null) {
                return -1;
            }
            piece = ByteBuffer.wrap(next);
        }
        int count = Math.min(length, piece.remaining());
        piece.get(into, at, count);
        return count;
    }
}
