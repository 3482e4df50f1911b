package io.jdwload.core.protocol;

import io.jdwload.core.Address;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Span;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/// From the coordinator to a worker.
public sealed interface Command {
    /// Begins the attempt. `peers` holds the other workers' addresses by their index.
    record Start(AttemptPlan plan, List<LaneTarget> targets, Map<Integer, Address> peers, boolean compress)
            implements Command {}

    /// Converts a chunk, and sends every lane its slice. Only the lanes in `takers` get rows: at most one for each
    /// part,
    /// and none for a part that committed this span in an earlier attempt.
    record Convert(long index, Span span, Chunk chunk, Layout layout, BitSet takers) implements Command {}

    record EndOfInput(long chunkCount) implements Command {}

    /// Answers a lane's [Event.Refused] or [Event.BatchReady]: its rejects are journalled, and it may go on.
    record Proceed(int lane) implements Command {}
}
