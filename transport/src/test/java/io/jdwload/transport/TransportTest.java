package io.jdwload.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.Login;
import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Origin;
import io.jdwload.core.input.Position;
import io.jdwload.core.input.Span;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.CommitRule;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Lane;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import io.jdwload.core.reject.Reject;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.core.value.ValueRules;
import io.jdwload.proto.WorkerProto;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Real gRPC between a [RemoteWorker] and a [WorkerServer], in front of a worker that only notes what it gets.
@Timeout(60)
class TransportTest {
    private static final AttemptId ATTEMPT = new AttemptId(UUID.randomUUID(), 3);
    private static final Address SERVER = new Address("::1", 5433);
    private static final String CLOSED = "closed";

    private final BlockingQueue<Object> received = new LinkedBlockingQueue<>();
    private final BlockingQueue<Event> answers = new LinkedBlockingQueue<>();
    private final CompletableFuture<Consumer<Event>> workerEvents = new CompletableFuture<>();

    private final WorkerServer server = new WorkerServer(new Address("127.0.0.1", 0), new WorkerNode() {
        @Override
        public Outlet<Command> openSession(Consumer<Event> events) {
            workerEvents.complete(events);
            return Outlet.of(received::add, () -> received.add(CLOSED));
        }

        @Override
        public Outlet<Slice> openShuffle(AttemptId attempt, Consumer<Failure> onLoss) {
            return Outlet.of(slice -> received.add(Map.entry(attempt, slice)), () -> {});
        }
    });

    private RemoteWorker worker(boolean compress) {
        return new RemoteWorker(new Address("127.0.0.1", server.port()), compress);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void aPlanArrivesAsItWasSentAndClosingTheSessionReachesTheWorker() throws InterruptedException {
        Routing.Value value = new Routing.Value(new byte[] {0, 0, 0, 7});
        Routing list = new Routing.ByList(
                0,
                List.of(new Routing.ListPartition(List.of(value), true, new Routing.Leaf(0))),
                new Routing.Nowhere());
        Routing hash = new Routing.ByHash(List.of(1, 0), List.of(new Routing.HashPartition(4, 3, list)));
        Routing.RangePartition range = new Routing.RangePartition(
                new Routing.Bound(List.of(), false), new Routing.Bound(List.of(value), true), hash);
        AttemptPlan plan = new AttemptPlan(
                ATTEMPT,
                List.of(
                        new Column("id", ColumnType.of(ColumnType.Kind.INT4), true),
                        new Column("mood", new ColumnType(ColumnType.Kind.ENUM, -1, List.of("sad", "ok")), false)),
                new ValueRules("Europe/Berlin", Set.of("PST")),
                new Routing.ByRange(List.of(0), List.of(range), new Routing.Leaf(1)),
                2,
                List.of(new Lane(0, 1), new Lane(1, 0)),
                new LoadMode.Upsert(List.of(0), List.of(1), false),
                true,
                true,
                CommitRule.PREPARED);
        List<LaneTarget> targets = Stream.of(
                        new Login(SERVER, "db", "me", "secret", "verify-ca", "root.crt"),
                        new Login(SERVER, "db", "me", null, "prefer", null))
                .map(login -> new LaneTarget(
                        1,
                        new Distribution(login, new TableName("s", "t"), List.of("a", "b")),
                        "who",
                        "shape",
                        LaneTarget.ONE_BATCH,
                        true,
                        false))
                .toList();
        List<Command> commands = List.of(
                new Command.Start(plan, targets, Map.of(1, SERVER), true),
                new Command.EndOfInput(0),
                new Command.Proceed(0));

        try (Outlet<Command> session = worker(false).openSession(answers::add)) {
            for (Command command : commands) {
                session.send(command);
                // A source of zones does not travel: the worker gets one that asks over the session.
                assertThat(received.take())
                        .usingRecursiveComparison()
                        .ignoringFields("plan.rules.zones")
                        .isEqualTo(command);
            }
        }
        assertThat(received.take()).isEqualTo(CLOSED);
    }

    @Test
    void eventsArriveAsTheyWereSent() throws InterruptedException {
        Rejection rejection = new Rejection(new Origin(Position.of(2, 9), 4, 2), "id", RejectCode.INVALID_VALUE, "no");
        List<Event> events = List.of(
                new Event.Hello(8, List.of(SERVER)),
                new Event.Ready(),
                new Event.Converted(5, 6, List.of(new Event.Unconverted(1, new Reject(rejection, new byte[] {-1, '\n'
                })))),
                new Event.Taken(0),
                new Event.Refused(1, List.of(rejection)),
                new Event.BatchReady(1, 9, new RowCounts(1, 2, 3, 4), true),
                new Event.BatchEnded(0));
        try (var _ = worker(false).openSession(answers::add)) {
            for (Event event : events) {
                workerEvents.join().accept(event);
                assertThat(answers.take())
                        .hasSameClassAs(event)
                        .usingRecursiveComparison()
                        .isEqualTo(event);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsOfAnySizeArriveWholeAndInOrder(boolean compress) throws InterruptedException {
        List<byte[]> payloads = IntStream.of(0, 1, 127, 128, 16_384, 262_144, 6 << 20)
                .mapToObj(TransportTest::noise)
                .toList();
        try (Outlet<Slice> shuffle = worker(compress).openShuffle(ATTEMPT, received::add)) {
            payloads.forEach(bytes ->
                    shuffle.send(new Slice(1, bytes.length, new Span(1, 2), new Rows(bytes.clone(), bytes.length, 7))));
            for (byte[] expected : payloads) {
                Map.Entry<?, ?> delivery = (Map.Entry<?, ?>) received.take();
                Slice slice = (Slice) delivery.getValue();
                assertThat(delivery.getKey()).isEqualTo(ATTEMPT);
                assertThat(slice)
                        .isEqualTo(new Slice(
                                1,
                                expected.length,
                                new Span(1, 2),
                                new Rows(slice.rows().bytes(), expected.length, 7)));
                assertThat(Arrays.mismatch(Arrays.copyOf(slice.rows().bytes(), expected.length), expected))
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void aWorkerThatGoesAwayIsNamedInAFailureWorthRetrying() throws InterruptedException {
        RemoteWorker worker = worker(false);
        try (var _ = worker.openSession(answers::add)) {
            workerEvents.join().accept(new Event.Ready());
            answers.take();
            server.close();

            Failure failure = ((Event.Failed) answers.take()).failure();
            assertThat(failure.kind()).isEqualTo(Failure.Kind.TRANSIENT);
            assertThat(failure).hasMessageStartingWith("Lost worker " + worker.address());
        }
    }

    @Test
    void theMarshallerSpeaksPlainProtobufBothWays() throws IOException {
        FramedMarshaller<WorkerProto.Slice> marshaller = new FramedMarshaller<>(WorkerProto.Slice.parser());
        WorkerProto.Slice bare = WorkerProto.Slice.newBuilder().setLane(4).build();
        WorkerProto.Slice whole =
                bare.toBuilder().setPayload(ByteString.copyFrom(noise(300))).build();

        assertThat(WorkerProto.Slice.parseFrom(marshaller.stream(new Framed<>(bare, noise(300), 300))))
                .isEqualTo(whole);
        Framed<WorkerProto.Slice> parsed = marshaller.parse(whole.toByteString().newInput());
        assertThat(parsed.message()).isEqualTo(bare);
        assertThat(Arrays.copyOf(parsed.bytes(), parsed.length())).isEqualTo(noise(300));
        assertThat(marshaller.parse(bare.toByteString().newInput()).message()).isEqualTo(bare);
    }

    @Test
    void aFlippedBitIsCaught() {
        Framed<WorkerProto.Packing> framed = Payloads.pack(noise(100), 100, false, packing -> packing);
        framed.bytes()[50] ^= 1;
        assertThatThrownBy(() -> Payloads.unpack(framed, framed.message())).hasMessageContaining("damaged");
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }
}
