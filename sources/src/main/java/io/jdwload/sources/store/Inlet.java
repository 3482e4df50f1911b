package io.jdwload.sources.store;

import java.io.IOException;
import java.io.InputStream;

/// The reading end of something that gives its bytes only once.
interface Inlet {
    /// May wait for ever, and so may the stream.
    InputStream open() throws IOException;

    /// Ends whatever [#open] has started or would start.
    default void stop() {}
}
