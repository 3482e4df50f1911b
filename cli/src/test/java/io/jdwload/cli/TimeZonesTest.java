package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import io.jdwload.transport.RemoteWorker;
import io.jdwload.transport.WorkerServer;
import io.jdwload.worker.Worker;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeZonesTest {
    /// They come after the records that the command samples, so it is a worker that first meets their zones.
    private static final List<String> LATE_TIMES = List.of(
            "2027-01-15 12:00",
            "2027-12-15 12:00 America/Edmonton",
            "9000-07-01 12:00 africa/casablanca",
            "1930-06-01 12:00 Europe/Amsterdam",
            "2012-06-01 12:00 MSK");

    private static final int EARLY_RECORDS = 2_000;

    @TempDir
    Path directory;

    @AutoClose
    private Warehouse warehouse;

    @BeforeEach
    void createTable() {
        warehouse = new Warehouse(Warehouse.Kind.SHARDED, directory).table("id int, at timestamptz, v text", "id");
    }

    @Test
    void zonesMeanWhatTheyMeanToTheControlServer() {
        load().exits(0);

        assertInstantsAreTheServers();
    }

    @Test
    void aWorkerThatServesOnlyTheShardsAsksTheCommand() {
        loadThrough(shardWorker()).exits(0);

        assertInstantsAreTheServers();
    }

    @Test
    void aQuestionLostWithItsConnectionIsAskedAgain() {
        Worker worker = shardWorker();
        AtomicBoolean cut = new AtomicBoolean();
        WorkerNode cutting = new WorkerNode() {
            @Override
            public Outlet<Command> openSession(Consumer<Event> events) {
                Outlet<Command> session = worker.openSession(events);
                return Outlet.of(
                        command -> {
                            if (command instanceof Command.Convert && !cut.getAndSet(true)) {
                                endControlSessionsButTheLockHolder();
                            }
                            session.send(command);
                        },
                        session::close);
            }

            @Override
            public Outlet<Slice> openShuffle(AttemptId attempt, Consumer<Failure> onLoss) {
                return worker.openShuffle(attempt, onLoss);
            }
        };

        loadThrough(cutting).exits(0).says("Trying again");

        assertInstantsAreTheServers();
    }

    private Worker shardWorker() {
        return Worker.standalone(
                warehouse.stores().stream()
                        .map(shard -> new Address("127.0.0.1", shard.port()))
                        .toList(),
                RemoteWorker::new);
    }

    private Run loadThrough(WorkerNode worker) {
        try (WorkerServer server = new WorkerServer(new Address("127.0.0.1", 0), worker)) {
            return load("--workers", "127.0.0.1:" + server.port());
        }
    }

    /// Each record holds its time twice: as a timestamp, and as text for the server to judge.
    private Run load(String... flags) {
        String records = Stream.concat(
                        Collections.nCopies(EARLY_RECORDS, "2024-01-01 00:00:00+01").stream(), LATE_TIMES.stream())
                .map(time -> "1," + time + "," + time + "\n")
                .collect(Collectors.joining());
        return warehouse.load(
                records,
                Stream.concat(Stream.of("--timezone", "America/Vancouver"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private void assertInstantsAreTheServers() {
        warehouse.control().execute("""
                CREATE FUNCTION judged(text) RETURNS timestamptz LANGUAGE sql SET TimeZone = 'America/Vancouver'
                RETURN $1::timestamptz""");
        assertThat(warehouse.control().number("SELECT count(*) FROM t WHERE at = judged(v)"))
                .isEqualTo(EARLY_RECORDS + LATE_TIMES.size());
    }

    private void endControlSessionsButTheLockHolder() {
        warehouse.control().execute("""
                SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
                WHERE datname = current_database() AND application_name = 'jdwload'
                  AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')""");
    }
}
