package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.Loopback;
import io.jdwload.sandbox.Programs;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/// A real PgBouncer in transaction mode, in front of some databases, for one role.
final class PgBouncer implements AutoCloseable {
    private static final Duration START_TIMEOUT = Duration.ofSeconds(30);

    private final int port = Loopback.freePort();
    private final Path directory = Directories.temporary("jdwload-pgbouncer-");
    private final Process process;

    PgBouncer(List<TestDatabase> databases, String role, String password) throws IOException, InterruptedException {
        String routes = databases.stream()
                .map(database -> "%s = host=%s port=%d".formatted(database.name(), database.host(), database.port()))
                .collect(Collectors.joining("\n"));
        // Each transaction gets another session, and a wiped one, so that nothing can outlive it by luck.
        Path settings = write("pgbouncer.ini", """
                [databases]
                %s
                [pgbouncer]
                listen_addr = %s
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                server_login_retry = 0.1
                server_round_robin = 1
                server_reset_query_always = 1
                %s
                """.formatted(
                        routes,
                        Loopback.HOST,
                        port,
                        write("users", "\"%s\" \"%s\"\n".formatted(role, password)),
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        process = new ProcessBuilder(program().orElseThrow().toString(), settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
        Background.await(START_TIMEOUT, () -> !process.isAlive() || log().contains("process up"));
        assertThat(log()).contains("process up");
    }

    /// Skips the calling tests where there is no PgBouncer.
    static void assumeInstalled() {
        assumeTrue(program().isPresent(), "pgbouncer is not installed");
    }

    private static Optional<Path> program() {
        return Programs.onPath("pgbouncer")
                .or(() -> Optional.of(Path.of("/usr/sbin/pgbouncer")).filter(Files::exists));
    }

    int port() {
        return port;
    }

    String address() {
        return Loopback.HOST + ":" + port;
    }

    private Path write(String name, String content) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(directory.resolve(name), content), PosixFilePermissions.fromString("rw-r--r--"));
    }

    private String log() {
        try {
            return Files.readString(directory.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        Directories.delete(directory);
    }
}
