package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.sources.store.SpoolFile;
import io.jdwload.sources.store.SpoolSpace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/// Blocks of unpacked text, kept on disk for as long as someone may ask for them and as far as there is room.
final class Trail implements AutoCloseable {
    private final SpoolFile file;
    private final int blockBytes;
    private final NavigableMap<Long, Long> slotByPosition = new TreeMap<>();
    private final Deque<Long> freeSlots = new ArrayDeque<>();
    private long keptFrom = Long.MAX_VALUE;

    Trail(SpoolSpace space, int blockBytes) {
        this.file = new SpoolFile(space);
        this.blockBytes = blockBytes;
    }

    /// Keeps only the blocks from this one on.
    void keepFrom(long block) {
        keptFrom = block;
        Map<Long, Long> passed = slotByPosition.headMap(block);
        freeSlots.addAll(passed.values());
        passed.clear();
    }

    void offer(long block, byte[] bytes) {
        if (block < keptFrom || slotByPosition.containsKey(block)) {
            return;
        }
        long slot = requireNonNullElse(freeSlots.peek(), (long) slotByPosition.size() * blockBytes);
        if (file.write(slot, bytes, blockBytes)) {
            freeSlots.poll();
            slotByPosition.put(block, slot);
        }
    }

    /// Copies part of a block, if it has been kept.
    boolean read(long block, int within, byte[] into, int at, int length) throws IOException {
        Long slot = slotByPosition.get(block);
        if (slot != null) {
            file.read(slot + within, into, at, length);
        }
        return slot != null;
    }

    @Override
    public void close() {
        file.close();
    }
}
