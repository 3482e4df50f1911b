package io.jdwload.transport;

import io.jdwload.core.input.Span;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.row.Rows;
import io.jdwload.proto.WorkerProto;

/// [Slice]s to and from protobuf.
final class SliceMessages {
    private SliceMessages() {}

    static Framed<WorkerProto.Slice> write(AttemptId attempt, Slice slice, boolean compress) {
        Rows rows = slice.rows();
        return Payloads.pack(
                rows.bytes(),
                rows.length(),
                compress,
                packing -> WorkerProto.Slice.newBuilder()
                        .setPacking(packing)
                        .setAttempt(PlanMessages.write(attempt))
                        .setLane(slice.lane())
                        .setChunkIndex(slice.chunkIndex())
                        .setSpan(write(slice.span()))
                        .setRowCount(rows.count())
                        .build());
    }

    static Slice read(Framed<WorkerProto.Slice> framed) {
        WorkerProto.Slice slice = framed.message();
        Rows rows = new Rows(
                Payloads.unpack(framed, slice.getPacking()), slice.getPacking().getLength(), slice.getRowCount());
        return new Slice(slice.getLane(), slice.getChunkIndex(), read(slice.getSpan()), rows);
    }

    static WorkerProto.Span write(Span span) {
        return WorkerProto.Span.newBuilder()
                .setStart(span.start())
                .setEnd(span.end())
                .build();
    }

    static Span read(WorkerProto.Span span) {
        return new Span(span.getStart(), span.getEnd());
    }
}
