package io.jdwload.sources;

import io.jdwload.core.input.Origin;
import io.jdwload.core.input.Position;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/// Reads single records of one source again, in ascending order.
public final class RecordFetcher implements AutoCloseable {
    private final InputFile file;
    private final InputStream stream;
    private long offset;

    RecordFetcher(InputFile file) {
        this.file = file;
        try {
            stream = new BufferedInputStream(file.open(0));
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    public byte[] fetch(Origin origin) {
        try {
            stream.skipNBytes(Position.offset(origin.position()) - offset);
            byte[] record = stream.readNBytes(origin.lengthBytes());
            offset = Position.offset(origin.position()) + record.length;
            return record;
        } catch (EOFException _) {
            throw file.changed();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
