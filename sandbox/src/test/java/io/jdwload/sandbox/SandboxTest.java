package io.jdwload.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SandboxTest {
    /// Plays a worker: prints its arguments, says that it listens, and waits.
    private static final List<String> IDLE_WORKER =
            List.of("sh", "-c", "echo \"$@\"; echo Listening on; exec sleep 300", "sh");

    private final Path directory = Directories.temporary("jdwload-test-");

    @AfterEach
    void deleteDirectory() {
        Directories.delete(directory);
    }

    @Test
    void aLaterCommandFindsTheSandboxAndStopsAllOfIt() {
        try (Sandbox started = start(2)) {
            started.startWorkers(IDLE_WORKER);

            Sandbox found = Sandbox.findRunning(directory).orElseThrow();
            found.createHashTable("t", "id int", "id");
            found.control().execute("INSERT INTO t SELECT generate_series(1, 50)");
            assertThat(found.shard(1).number("SELECT count(*) FROM t")).isBetween(1L, 49L);
            assertThat(found.workerAddresses()).isEqualTo(started.workerAddresses());
            assertThat(found.workers().get(1).log())
                    .contains("--serves %s,%s --insecure"
                            .formatted(
                                    found.shard(1).server().address(),
                                    found.control().server().address()));

            Sandbox.stop(directory);

            assertThat(started.servers()).hasSize(3).noneMatch(PostgresServer::isRunning);
            assertThat(started.workers()).hasSize(2).noneMatch(WorkerProcess::isRunning);
            assertThat(directory).doesNotExist();
        }
    }

    @Test
    void stoppingKeepsFilesThatAreNotOurs() throws IOException {
        Sandbox sandbox = start(0);
        Path notes = Files.writeString(directory.resolve("notes.txt"), "mine");

        sandbox.close();

        assertThat(directory.toFile().list()).containsExactly("notes.txt");
        assertThatThrownBy(() -> start(0)).hasMessageContaining("is not empty");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void aProcessThatOnlyInheritedThePidIsLeftAlone() throws IOException {
        Process stranger = new ProcessBuilder("sleep", "300").start();
        try {
            long anHourEarlier = ProcessId.of(stranger.toHandle()).startMillis() - 3_600_000;

            new WorkerProcess(1, new ProcessId(stranger.pid(), anHourEarlier), directory).close();

            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    void aWorkerThatDoesNotStartIsReportedInItsOwnWords() {
        List<String> broken = List.of("sh", "-c", "echo no luck; exit 1");

        assertThatThrownBy(() -> WorkerProcess.start(broken, Loopback.freePort(), List.of()))
                .hasMessageContaining("did not start")
                .hasMessageContaining("no luck");
    }

    @Test
    void aKilledWorkerIsGoneWhenTheCallReturns() {
        try (var worker = WorkerProcess.start(IDLE_WORKER, Loopback.freePort(), List.of())) {
            assertThat(worker.isRunning()).isTrue();

            worker.kill();

            assertThat(worker.isRunning()).isFalse();
        }
    }

    private Sandbox start(int shardCount) {
        return Sandbox.start(directory, PostgresBinaries.choose(null), shardCount, PostgresServer.NO_FSYNC);
    }
}
