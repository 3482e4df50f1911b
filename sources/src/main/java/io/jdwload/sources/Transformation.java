package io.jdwload.sources;

import java.io.IOException;
import java.io.InputStream;

/// A step from an input's stored bytes towards the text that is loaded, such as decompression.
///
/// The same bytes must always give the same result: positions in the ledger and in rejects are offsets in the final
/// text, and whoever needs one again repeats the steps up to it.
public interface Transformation {
    /// The stream throws an [IOException] if `input` is malformed or incomplete, and closes it when closed itself.
    InputStream apply(InputStream input) throws IOException;

    /// Words a fault in the input for the user, to follow the input's name: the cause, then the cure.
    String describe(IOException fault);
}
