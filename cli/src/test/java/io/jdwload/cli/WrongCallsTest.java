package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.core.Address;
import io.jdwload.testkit.TestDatabase;
import io.jdwload.transport.RemoteWorker;
import io.jdwload.transport.WorkerServer;
import io.jdwload.worker.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WrongCallsTest {
    @TempDir
    Path directory;

    private Warehouse warehouse;

    @BeforeEach
    void createTable() {
        warehouse = new Warehouse(Kind.SHARDED, directory).keyedTable();
    }

    @AfterEach
    void nothingWasWritten() throws IOException {
        for (TestDatabase database : warehouse.databases()) {
            assertThat(database.text("SELECT to_regnamespace('jdwload')")).isNull();
        }
        warehouse
                .stores()
                .forEach(shard ->
                        assertThat(shard.number("SELECT count(*) FROM t")).isZero());
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).allMatch(file -> file.endsWith("input.csv"));
        }
        warehouse.close();
    }

    @Test
    void aMissingFileIsNamed() {
        warehouse.load(directory.resolve("absent.csv")).exits(2).says("absent.csv");
    }

    @Test
    void aMissingTableIsNamed() {
        warehouse
                .run(
                        "-i",
                        warehouse.file("input.csv", "1,a\n").toString(),
                        "-T",
                        "absent",
                        "-R",
                        warehouse.bad().toString())
                .exits(2)
                .says("absent");
    }

    @Test
    void aWrongPasswordIsReportedAndNotRepeated() {
        Run run = warehouse.load("1,a\n", "-P", "not-the-secret").exits(1).says("password is wrong");
        assertThat(run.err() + run.out()).doesNotContain("not-the-secret");
    }

    @Test
    void aMistypedFlagDoesNotEchoWhatFollowsIt() {
        Run run = warehouse.run("--pasword", "the-secret").exits(2).says("--pasword", "--password");
        assertThat(run.err()).doesNotContain("the-secret");
    }

    @Test
    void anUnreachableWorkerIsNamed() throws IOException {
        String address = "127.0.0.1:" + closedPort();
        warehouse.load("1,a\n", "--workers", address).exits(1).says("Cannot reach worker " + address);
    }

    @Test
    void aShardThatNoWorkerServesIsNamed() {
        Address served = new Address("127.0.0.1", warehouse.stores().getFirst().port());
        try (WorkerServer server =
                new WorkerServer(new Address("127.0.0.1", 0), Worker.standalone(List.of(served), RemoteWorker::new))) {
            warehouse
                    .load("1,a\n", "--workers", "127.0.0.1:" + server.port())
                    .exits(2)
                    .says("No worker serves "
                            + warehouse.stores().getLast().server().address());
        }
    }

    @Test
    void anUnreachableShardIsNamed() throws IOException {
        int port = closedPort();
        warehouse.control().execute("ALTER SERVER shard1 OPTIONS (SET port '" + port + "')");
        warehouse.load("1,a\n").exits(1).says("Cannot reach 127.0.0.1:" + port);
    }

    @ParameterizedTest
    @ValueSource(strings = {"no/such/directory/t.bad", "input.csv/t.bad", ".", "/dev/null"})
    void anUnwritableRejectFileIsFoundBeforeAnyRowIsRead(String rejectFile) {
        warehouse
                .run(
                        "-i",
                        warehouse.file("input.csv", "1,a\n").toString(),
                        "-T",
                        "t",
                        "-R",
                        directory.resolve(rejectFile).toString())
                .exits(2)
                .says("-R");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-b 0 | -b must be",
                "-rv 1.5 | -rt percentage",
                "-rt percentage -rv 101 | at most 100",
                "-K id | -M upsert",
                "-M upsert | -K",
                "-M upsert -K v | distribution column",
                "-M upsert -K nope | not among the loaded columns",
                "-M sideways | sideways",
                "--retry-for soon | 30s",
                "--workers db7.invalid:1 | --insecure"
            })
    void aFlagThatCannotWorkNamesItsCure(String flags, String cure) {
        warehouse.load("1,a\n", flags.split(" ")).exits(2).says(cure);
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
