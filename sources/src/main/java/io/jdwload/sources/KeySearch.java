package io.jdwload.sources;

import io.jdwload.core.Buffers;
import io.jdwload.core.convert.NameIndex;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.RecordScanner;
import io.jdwload.core.value.JsonMembers;
import io.jdwload.sources.store.Pipe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Finds out which keys the records of a source of JSON Lines have.
final class KeySearch {
    /// A pipe cannot always be read twice.
    private static final int PIPE_BYTES = 256 << 10;

    private static final int CHUNK_BYTES = 64 << 10;

    private final JsonMembers members = new JsonMembers(_ -> NameIndex.NONE);
    private final List<String> names = new ArrayList<>();
    private final Source source;

    interface Visitor {
        /// Takes the keys of a sound record that differs in them from the one before, and tells whether to go on.
        boolean visit(List<String> keys, boolean first);
    }

    KeySearch(Source source) {
        this.source = source;
    }

    /// Visits all the records of a file, or the first ones of a pipe.
    void run(int maxRecordBytes, Visitor visitor) throws InterruptedException {
        long start = source.preamble().length;
        long end = source.file().store() instanceof Pipe ? PIPE_BYTES : Long.MAX_VALUE;
        Bookmark first = new Bookmark(Position.of(0, start), source.skippedLines() + 1);
        RecordScanner lines = new RecordScanner(source.layout().dialect(), 1);
        try (Splitter splitter = new Splitter(source, first, CHUNK_BYTES, maxRecordBytes, () -> {})) {
            List<String> previous = null;
            boolean wanted = true;
            while (wanted && splitter.bookmark().position() < end) {
                Chunk chunk = splitter.next(Long.MAX_VALUE);
                if (chunk == null) {
                    return;
                }
                lines.reset(chunk.bytes(), 0, chunk.length());
                while (wanted && lines.next()) {
                    if (readNames(lines.fields()) && !names.equals(previous)) {
                        wanted = visitor.visit(names, previous == null);
                        previous = List.copyOf(names);
                    }
                }
                Buffers.give(chunk.bytes());
            }
        } catch (IOException e) {
            throw source.file().unreadable(e);
        }
    }

    private boolean readNames(Fields line) {
        names.clear();
        members.open(line.bytes(0), line.start(0), line.end(0));
        while (members.next()) {
            names.add(members.name());
        }
        return members.isSound();
    }
}
