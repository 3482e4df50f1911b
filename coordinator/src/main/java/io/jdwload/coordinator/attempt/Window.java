package io.jdwload.coordinator.attempt;

import java.util.ArrayDeque;
import java.util.Deque;

/// Bounds the input between the oldest unfinished chunk and the newest. That is the back-pressure of the whole
/// pipeline: no queue on a worker or in the network can hold more.
public final class Window {
    private static final long BYTES_PER_CORE = 4 << 20;
    private static final long MAX_BYTES = 32 << 20;

    /// A short record grows on its way, into a row or into a reject.
    private static final int BYTES_PER_LINE = 32;

    /// However small a chunk is, it and each of its slices take up an array from the pool.
    private static final int LEAST_CHUNK_COST = 128 << 10;

    private final long capacityBytes;
    private final Deque<Long> costs = new ArrayDeque<>();
    private long usedBytes;
    private long finishedChunks;

    public Window(int cores) {
        capacityBytes = Math.min(MAX_BYTES, cores * BYTES_PER_CORE);
    }

    /// Waits for room. An empty window takes a chunk of any size.
    public synchronized void admit(int bytes, long lines) throws InterruptedException {
        long cost = Math.max(LEAST_CHUNK_COST, bytes + lines * BYTES_PER_LINE);
        if (usedBytes + cost > capacityBytes) {
            // Waking for several chunks at a time saves thread switches.
            while (usedBytes > 0 && usedBytes + cost > capacityBytes * 3 / 4) {
                wait();
            }
        }
        costs.add(cost);
        usedBytes += cost;
    }

    public synchronized void finish(long chunkCount) {
        for (; finishedChunks < chunkCount; finishedChunks++) {
            usedBytes -= costs.remove();
        }
        if (usedBytes <= capacityBytes * 3 / 4) {
            notifyAll();
        }
    }
}
