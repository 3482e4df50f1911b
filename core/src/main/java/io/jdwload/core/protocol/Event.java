package io.jdwload.core.protocol;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.core.reject.Reject;
import io.jdwload.core.reject.Rejection;
import java.util.List;

/// From a worker to the coordinator.
public sealed interface Event {
    /// @param serves the servers that the worker may write to; empty for the worker inside the command, which has no
    /// limit
    record Hello(int cores, List<Address> serves) implements Event {}

    /// Every lane has its connection, and slices may arrive.
    record Ready() implements Event {}

    /// @param rejects the records that did not convert, in input order
    record Converted(long index, int records, List<Unconverted> rejects) implements Event {}

    /// @param recordIndex the record's place in its chunk
    record Unconverted(int recordIndex, Reject reject) {}

    /// Every lane of this worker has taken its slices of the first `chunkCount` chunks.
    record Taken(long chunkCount) implements Event {}

    /// The server refused these rows, in input order. The lane waits for [Command.Proceed].
    record Refused(int lane, List<Rejection> rejections) implements Event {}

    /// The lane has written its slices of the first `chunkCount` chunks, and waits for [Command.Proceed] to commit.
    record BatchReady(int lane, long chunkCount, RowCounts counts, boolean last) implements Event {}

    /// The batch is committed, or prepared if that is the attempt's [CommitRule].
    record BatchEnded(int lane) implements Event {}

    /// The worker has given up the attempt, or cannot be reached.
    record Failed(Failure failure) implements Event {}
}
