package io.jdwload.coordinator.rejects;

import io.jdwload.core.reject.Reject;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/// Merges a journal's runs into input order.
public final class RejectCursor implements Closeable {
    private final List<Run.Reader> readers = new ArrayList<>();
    private final PriorityQueue<Run.Reader> earliest = new PriorityQueue<>(
            Comparator.comparingLong(reader -> reader.current().position()));

    RejectCursor(List<Path> runs) throws IOException {
        for (Path run : runs) {
            readers.add(new Run.Reader(run));
            advance(readers.getLast());
        }
    }

    public boolean hasNextBefore(long position) {
        Run.Reader reader = earliest.peek();
        return reader != null && reader.current().position() < position;
    }

    public Reject next() throws IOException {
        Run.Reader reader = earliest.remove();
        Reject reject = reader.current();
        advance(reader);
        return reject;
    }

    private void advance(Run.Reader reader) throws IOException {
        if (reader.advance()) {
            earliest.add(reader);
        }
    }

    @Override
    public void close() throws IOException {
        for (Run.Reader reader : readers) {
            reader.close();
        }
    }
}
