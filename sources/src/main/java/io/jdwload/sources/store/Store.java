package io.jdwload.sources.store;

import io.jdwload.core.Failure;
import java.io.IOException;
import java.io.InputStream;

/// The bytes of one input as they are stored or sent, before any decompression.
public sealed interface Store permits DiskFile, Pipe {
    /// What messages call it.
    String name();

    /// The name by which an unfinished load of the same input is found, from any directory.
    String key();

    /// Any number of streams may be open at once. They skip without reading, and heed an interrupt.
    InputStream open(long offset) throws IOException;

    /// For a pipe, what has arrived so far.
    long sizeBytes();

    /// Whether [#sizeBytes] is final.
    boolean isWhole();

    /// Differs for other input, as far as can be told without reading it all.
    String fingerprint() throws IOException;

    /// Fails if the bytes are no longer those that the load found.
    void checkUnchanged();

    default Failure unreadable(IOException cause) {
        return Failure.ofFile(Failure.Kind.FAILED, "read " + name(), cause);
    }

    default Failure changed() {
        return Failure.failed(name() + " changed while it was being read. Load it once it is complete.");
    }
}
