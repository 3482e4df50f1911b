package io.jdwload.coordinator.attempt;

import io.jdwload.postgres.ledger.Checkpoint;
import java.util.NavigableMap;
import java.util.TreeMap;

/// Places in the input that can become the load's checkpoint once every lane has committed past them.
///
/// Few are kept: a missing one only makes a resume read more.
final class Checkpoints {
    private static final int CHUNKS_APART = 64;
    private static final int MOST_KEPT = 4_096;

    private final NavigableMap<Long, Checkpoint> byChunkCount = new TreeMap<>();
    private Checkpoint current;

    Checkpoints(Checkpoint start) {
        current = start;
    }

    void offer(long chunkCount, Checkpoint checkpoint) {
        if (chunkCount % CHUNKS_APART == 0) {
            byChunkCount.put(chunkCount, checkpoint);
            if (byChunkCount.size() > MOST_KEPT) {
                byChunkCount.pollFirstEntry();
            }
        }
    }

    /// The latest checkpoint within this many committed chunks.
    Checkpoint within(long committedChunks) {
        NavigableMap<Long, Checkpoint> passed = byChunkCount.headMap(committedChunks, true);
        if (!passed.isEmpty()) {
            current = passed.lastEntry().getValue();
            passed.clear();
        }
        return current;
    }
}
