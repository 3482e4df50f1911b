package io.jdwload.sources.store;

import java.io.IOException;
import java.io.InputStream;

/// A stream that is read by the array.
public abstract class BulkStream extends InputStream {
    @Override
    public abstract int read(byte[] into, int at, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
}
