package io.jdwload.transport;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.value.ZoneSource;
import io.jdwload.proto.WorkerProto;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// A worker's source of zones: the coordinator's, asked over the session.
final class RemoteZones implements ZoneSource {
    private final Consumer<WorkerProto.Event> send;
    private final AtomicLong asked = new AtomicLong();
    private final Map<Long, BlockingQueue<WorkerProto.ZoneAnswer>> waiting = new ConcurrentHashMap<>();

    RemoteZones(Consumer<WorkerProto.Event> send) {
        this.send = send;
    }

    /// The coordinator's side.
    static WorkerProto.Command answer(WorkerProto.ZoneQuestion question, ZoneSource source) {
        return WorkerProto.Command.newBuilder()
                .setZoneAnswer(WorkerProto.ZoneAnswer.newBuilder()
                        .setQuestionId(question.getId())
                        .putAllOffsets(source.offsets(question.getZone(), question.getSpan())))
                .build();
    }

    /// A coordinator that cannot answer ends the session, and that interrupts the thread that waits here.
    @Override
    public Map<Integer, Integer> offsets(String zone, int span) {
        long id = asked.incrementAndGet();
        BlockingQueue<WorkerProto.ZoneAnswer> answer = new ArrayBlockingQueue<>(1);
        waiting.put(id, answer);
        send.accept(WorkerProto.Event.newBuilder()
                .setZoneQuestion(WorkerProto.ZoneQuestion.newBuilder()
                        .setId(id)
                        .setZone(zone)
                        .setSpan(span))
                .build());
        try {
            return answer.take().getOffsetsMap();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Failure(Failure.Kind.INTERRUPTED, "The attempt ended while waiting for a time zone.");
        }
    }

    void accept(WorkerProto.ZoneAnswer answer) {
        requireNonNull(waiting.remove(answer.getQuestionId())).add(answer);
    }
}
