package io.jdwload.sources;

import io.jdwload.core.Buffers;
import io.jdwload.core.input.Origin;
import io.jdwload.core.input.Position;
import io.jdwload.sources.store.SpoolSpace;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/// Reads single records of the input again. For one thread.
///
/// An archive can only be read forwards, so asking in input order costs one pass. A request that goes back is served
/// from the [Trail], or else by a further reader; several ascending series never need more readers than there are
/// series.
public final class RecordFetcher implements AutoCloseable {
    private static final int BLOCK_BYTES = 64 << 10;

    private final List<Source> sources;
    private final Runnable watch;
    private final Trail trail;
    private final NavigableMap<Long, Reader> readerByBlock = new TreeMap<>();

    RecordFetcher(List<Source> sources, SpoolSpace space, Runnable watch) {
        this.sources = sources;
        this.watch = watch;
        trail = new Trail(space, BLOCK_BYTES);
    }

    /// Says that requests may go back as far as `position`, so that text unpacked beyond it is worth keeping.
    public void expectFrom(long position) {
        trail.keepFrom(blockOf(position));
    }

    public byte[] fetch(Origin origin) {
        InputFile file = sources.get(Position.source(origin.position())).file();
        byte[] record = new byte[origin.lengthBytes()];
        try {
            int filled = 0;
            while (filled < record.length) {
                long block = blockOf(origin.position() + filled);
                int within = (int) (origin.position() + filled - block);
                int length = Math.min(record.length - filled, BLOCK_BYTES - within);
                if (!trail.read(block, within, record, filled, length)) {
                    readerAt(block, file).copy(within, record, filled, length);
                }
                filled += length;
            }
            return record;
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static long blockOf(long position) {
        return position - position % BLOCK_BYTES;
    }

    /// Moves on the reader that has the shortest way to go.
    private Reader readerAt(long block, InputFile file) throws IOException {
        Long nearest = readerByBlock.floorKey(block);
        Reader reader = nearest == null ? null : readerByBlock.remove(nearest);
        if (reader == null || Position.source(reader.block) != Position.source(block)) {
            if (reader != null) {
                reader.close();
            }
            reader = new Reader(file, Position.source(block));
        }
        readerByBlock.put(block, reader);
        reader.moveTo(block);
        return reader;
    }

    @Override
    public void close() {
        trail.close();
        readerByBlock.values().forEach(Reader::close);
    }

    /// A stream, with the block that it gave last.
    private final class Reader {
        private final InputFile file;
        private final InputStream stream;
        private final byte[] bytes = Buffers.take(BLOCK_BYTES);
        private long block;
        private int filled;

        Reader(InputFile file, int source) throws IOException {
            this.file = file;
            stream = file.open(0);
            block = Position.of(source, 0) - BLOCK_BYTES;
        }

        void moveTo(long target) throws IOException {
            if (file.isStoredAsItIs() && block < target) {
                stream.skipNBytes(target - block - BLOCK_BYTES);
                block = target - BLOCK_BYTES;
            }
            while (block < target) {
                watch.run();
                block += BLOCK_BYTES;
                filled = stream.readNBytes(bytes, 0, BLOCK_BYTES);
                if (!file.isStoredAsItIs()) {
                    trail.offer(block, bytes);
                }
            }
        }

        void copy(int within, byte[] into, int at, int length) throws EOFException {
            if (within + length > filled) {
                throw new EOFException();
            }
            System.arraycopy(bytes, within, into, at, length);
        }

        void close() {
            Buffers.give(bytes);
            try {
                stream.close();
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }
    }
}
