package io.jdwload.sources;

import io.jdwload.core.convert.Layout;

/// One file, with the layout that was recognised in it.
public final class Source {
    private final InputFile file;
    private final Layout layout;
    private final Preamble preamble;

    /// What comes before the data: a byte order mark, titles and a header.
    ///
    /// @param headerLine the line whose names map the fields, or 0
    record Preamble(byte[] bytes, long lines, long headerLine) {}

    Source(InputFile file, Layout layout, Preamble preamble) {
        this.file = file;
        this.layout = layout;
        this.preamble = preamble;
    }

    public String name() {
        return file.name();
    }

    public Layout layout() {
        return layout;
    }

    /// The bytes before the first record. A file that starts with them reads as this one does.
    public byte[] preamble() {
        return preamble.bytes();
    }

    public long skippedLines() {
        return preamble.lines();
    }

    /// Such as `delimiter '|', no quoting, header on line 3`.
    public String description() {
        return Notation.describe(layout)
                + (preamble.headerLine() > 0 ? ", header on line " + preamble.headerLine() : "");
    }

    Source withLayout(Layout other) {
        return new Source(file, other, preamble);
    }

    InputFile file() {
        return file;
    }
}
