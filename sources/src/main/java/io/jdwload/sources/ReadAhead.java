package io.jdwload.sources;

import io.jdwload.core.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The chunks that several threads have cut from their sources, waiting to be taken in input order.
///
/// The source whose turn it is may always run a little ahead, and the later ones share a budget.
final class ReadAhead {
    private static final int BUDGET_BYTES = 32 << 20;
    private static final int IN_TURN_BYTES = 2 << 20;

    private final int sourceCount;
    private final Map<Integer, Shelf> shelves = new HashMap<>();
    private int claimed;
    private int inTurn;
    private long heldBytes;

    private static final class Shelf {
        final Deque<Cut> cuts = new ArrayDeque<>();
        long bytes;
        boolean ended;

        @Nullable
        Failure failure;
    }

    ReadAhead(int firstSource, int sourceCount) {
        this.sourceCount = sourceCount;
        claimed = firstSource;
        inTurn = firstSource;
    }

    /// The next source that no thread has had; at least the number of sources if there is none.
    synchronized int claim() {
        return claimed++;
    }

    synchronized void put(int source, Cut cut) throws InterruptedException {
        Shelf shelf = shelfOf(source);
        while (source == inTurn ? shelf.bytes >= IN_TURN_BYTES : heldBytes >= BUDGET_BYTES) {
            wait();
        }
        shelf.cuts.add(cut);
        weigh(shelf, cut.chunk().bytes().length);
    }

    synchronized void awaitTurn(int source) throws InterruptedException {
        while (source != inTurn) {
            wait();
        }
    }

    /// A failure waits for its turn too, so the one reported is the first in the input.
    synchronized void end(int source, @Nullable Failure failure) {
        Shelf shelf = shelfOf(source);
        shelf.ended = true;
        shelf.failure = failure;
        notifyAll();
    }

    /// Null at the end of the input.
    synchronized @Nullable Cut take() throws InterruptedException {
        while (inTurn < sourceCount) {
            Shelf shelf = shelfOf(inTurn);
            Cut cut = shelf.cuts.poll();
            if (cut != null) {
                weigh(shelf, -cut.chunk().bytes().length);
                return cut;
            }
            if (shelf.failure != null) {
                throw shelf.failure;
            }
            if (shelf.ended) {
                shelves.remove(inTurn++);
                notifyAll();
            } else {
                wait();
            }
        }
        return null;
    }

    private void weigh(Shelf shelf, int change) {
        shelf.bytes += change;
        heldBytes += change;
        notifyAll();
    }

    private Shelf shelfOf(int source) {
        return shelves.computeIfAbsent(source, _ -> new Shelf());
    }
}
