package io.jdwload.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.Login;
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
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.core.value.ValueRules;
import io.jdwload.testkit.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkerTest {
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    private static Command.Start start(TestDatabase database, String serverIdentity) {
        Login login = new Login(
                new Address(database.host(), database.port()),
                database.name(),
                database.user(),
                database.password(),
                "disable",
                null);
        AttemptPlan plan = new AttemptPlan(
                new AttemptId(UUID.randomUUID(), 1),
                List.of(new Column("id", ColumnType.of(ColumnType.Kind.INT4), false)),
                new ValueRules("UTC", Set.of()),
                new Routing.Leaf(0),
                1,
                List.of(new Lane(0, 0)),
                new LoadMode.Append(),
                false,
                false,
                CommitRule.UNRECORDED);
        Distribution table = new Distribution(login, new TableName("public", "t"), List.of("id"));
        return new Command.Start(
                plan,
                List.of(new LaneTarget(0, table, serverIdentity, "", LaneTarget.ONE_BATCH, true, true)),
                Map.of(),
                false);
    }

    private Failure refusal(Worker worker, Command.Start start) throws InterruptedException {
        try (Outlet<Command> session = worker.openSession(events::add)) {
            assertThat(events.take()).isInstanceOf(Event.Hello.class);
            session.send(start);
            return ((Event.Failed) events.take()).failure();
        }
    }

    @Test
    void aStandaloneWorkerConnectsOnlyToTheServersItServes() throws InterruptedException {
        try (TestDatabase database = TestDatabase.create()) {
            Worker worker = Worker.standalone(List.of(new Address(database.host(), 1)), (_, _) -> Worker.embedded());
            assertThat(refusal(worker, start(database, "")))
                    .hasMessageContaining("does not serve " + database.server().address());
        }
    }

    @Test
    void anAddressThatLeadsTheWorkerToAnotherServerIsRefused() throws InterruptedException {
        try (TestDatabase database = TestDatabase.create()) {
            assertThat(refusal(Worker.embedded(), start(database, "some other server")))
                    .hasMessageContaining("is not the one that the command found");
        }
    }

    @Test
    void aLaneTakesItsSlicesInInputOrderAndTheSlowestLaneMovesTheWindow() throws InterruptedException {
        Inboxes inboxes = new Inboxes(events::add);
        Inboxes.Inbox quick = inboxes.open(0);
        Inboxes.Inbox slow = inboxes.open(1);
        for (long chunk : new long[] {2, 0, 1}) {
            inboxes.deliver(new Slice(0, chunk, Span.EMPTY, Rows.NONE));
            inboxes.deliver(new Slice(1, chunk, Span.EMPTY, Rows.NONE));
        }
        inboxes.endInput(3);

        assertThat(List.of(quick.take(), quick.take(), quick.take()))
                .extracting(Slice::chunkIndex)
                .containsExactly(0L, 1L, 2L);
        assertThat(quick.take()).isNull();
        assertThat(events).isEmpty();
        slow.take();
        assertThat(events).containsExactly(new Event.Taken(1));
    }
}
