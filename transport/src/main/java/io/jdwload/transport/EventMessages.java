package io.jdwload.transport;

import com.google.protobuf.ByteString;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Origin;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.reject.Reject;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import io.jdwload.proto.WorkerProto;
import java.util.List;

/// [Event]s to and from protobuf.
final class EventMessages {
    private EventMessages() {}

    static WorkerProto.Event write(Event event) {
        WorkerProto.Event.Builder message = WorkerProto.Event.newBuilder();
        return (switch (event) {
                    case Event.Hello(int cores, List<Address> serves) ->
                        message.setHello(WorkerProto.Event.Hello.newBuilder()
                                .setProtocolVersion(Network.PROTOCOL_VERSION)
                                .setCores(cores)
                                .addAllServes(serves.stream()
                                        .map(TargetMessages::write)
                                        .toList()));
                    case Event.Ready() -> message.setReady(true);
                    case Event.Converted converted ->
                        message.setConverted(WorkerProto.Event.Converted.newBuilder()
                                .setIndex(converted.index())
                                .setRecords(converted.records())
                                .addAllRejects(converted.rejects().stream()
                                        .map(EventMessages::unconverted)
                                        .toList()));
                    case Event.Taken(long chunkCount) -> message.setTakenChunkCount(chunkCount);
                    case Event.Refused(int lane, List<Rejection> rejections) ->
                        message.setRefused(WorkerProto.Event.Refused.newBuilder()
                                .setLane(lane)
                                .addAllRejections(rejections.stream()
                                        .map(EventMessages::rejection)
                                        .toList()));
                    case Event.BatchReady batch -> message.setBatchReady(batchReady(batch));
                    case Event.BatchEnded(int lane) -> message.setBatchEndedLane(lane);
                    case Event.Failed(Failure failure) ->
                        message.setFailed(WorkerProto.Event.Failed.newBuilder()
                                .setKind(failure.kind().name())
                                .setMessage(failure.getMessage()));
                })
                .build();
    }

    static Event read(WorkerProto.Event message) {
        return switch (message.getKindCase()) {
            case HELLO -> hello(message.getHello());
            case READY -> new Event.Ready();
            case CONVERTED ->
                new Event.Converted(
                        message.getConverted().getIndex(),
                        message.getConverted().getRecords(),
                        message.getConverted().getRejectsList().stream()
                                .map(EventMessages::unconverted)
                                .toList());
            case TAKEN_CHUNK_COUNT -> new Event.Taken(message.getTakenChunkCount());
            case REFUSED ->
                new Event.Refused(
                        message.getRefused().getLane(),
                        message.getRefused().getRejectionsList().stream()
                                .map(EventMessages::rejection)
                                .toList());
            case BATCH_READY -> batchReady(message.getBatchReady());
            case BATCH_ENDED_LANE -> new Event.BatchEnded(message.getBatchEndedLane());
            case FAILED ->
                new Event.Failed(new Failure(
                        Failure.Kind.valueOf(message.getFailed().getKind()),
                        message.getFailed().getMessage()));
            case ZONE_QUESTION, KIND_NOT_SET -> throw new IllegalArgumentException("An event of an unknown kind");
        };
    }

    private static Event hello(WorkerProto.Event.Hello hello) {
        if (hello.getProtocolVersion() != Network.PROTOCOL_VERSION) {
            return new Event.Failed(Failure.failed(
                    "It speaks protocol %d and this command speaks %d. Run the same jdwload release on both."
                            .formatted(hello.getProtocolVersion(), Network.PROTOCOL_VERSION)));
        }
        return new Event.Hello(
                hello.getCores(),
                hello.getServesList().stream().map(TargetMessages::read).toList());
    }

    private static WorkerProto.Event.BatchReady batchReady(Event.BatchReady batch) {
        return WorkerProto.Event.BatchReady.newBuilder()
                .setLane(batch.lane())
                .setChunkCount(batch.chunkCount())
                .setLoaded(batch.counts().loaded())
                .setRefused(batch.counts().refused())
                .setSuperseded(batch.counts().superseded())
                .setFiltered(batch.counts().filtered())
                .setLast(batch.last())
                .build();
    }

    private static Event.BatchReady batchReady(WorkerProto.Event.BatchReady batch) {
        RowCounts counts =
                new RowCounts(batch.getLoaded(), batch.getRefused(), batch.getSuperseded(), batch.getFiltered());
        return new Event.BatchReady(batch.getLane(), batch.getChunkCount(), counts, batch.getLast());
    }

    private static WorkerProto.Event.Unconverted unconverted(Event.Unconverted unconverted) {
        return WorkerProto.Event.Unconverted.newBuilder()
                .setRecordIndex(unconverted.recordIndex())
                .setRejection(rejection(unconverted.reject().rejection()))
                .setRecord(ByteString.copyFrom(unconverted.reject().bytes()))
                .build();
    }

    private static Event.Unconverted unconverted(WorkerProto.Event.Unconverted message) {
        return new Event.Unconverted(
                message.getRecordIndex(),
                new Reject(
                        rejection(message.getRejection()), message.getRecord().toByteArray()));
    }

    private static WorkerProto.Rejection rejection(Rejection rejection) {
        return WorkerProto.Rejection.newBuilder()
                .setPosition(rejection.origin().position())
                .setLine(rejection.origin().line())
                .setLengthBytes(rejection.origin().lengthBytes())
                .setColumn(rejection.column())
                .setCode(rejection.code().name())
                .setProblem(rejection.problem())
                .build();
    }

    private static Rejection rejection(WorkerProto.Rejection message) {
        return new Rejection(
                new Origin(message.getPosition(), message.getLine(), message.getLengthBytes()),
                message.getColumn(),
                RejectCode.valueOf(message.getCode()),
                message.getProblem());
    }
}
