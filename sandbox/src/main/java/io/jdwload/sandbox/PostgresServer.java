package io.jdwload.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A real PostgreSQL server on loopback, with a directory of its own that [#close] deletes.
public final class PostgresServer implements AutoCloseable {
    public static final String USER = "postgres";

    /// For data that nobody will miss. It still survives [#crash], because the operating system keeps running.
    public static final Map<String, String> NO_FSYNC = Map.of("fsync", "off");

    private static final int PASSWORD_BYTES = 16;

    private final PostgresBinaries binaries;
    private final Path directory;
    private final int port;
    private final String password;
    private volatile @Nullable ProcessId postmaster;

    PostgresServer(
            PostgresBinaries binaries, Path directory, int port, String password, @Nullable ProcessId postmaster) {
        this.binaries = binaries;
        this.directory = directory;
        this.port = port;
        this.password = password;
        this.postmaster = postmaster;
    }

    /// Starts a server in a temporary directory, with a password of its own.
    public static PostgresServer start(PostgresBinaries binaries, Map<String, String> settings) {
        return start(binaries, Directories.temporary("jdwload-postgres-"), newPassword(), settings);
    }

    /// Starts a server in a new or empty directory. `settings` are lines of postgresql.conf, and override ours.
    public static PostgresServer start(
            PostgresBinaries binaries, Path directory, String password, Map<String, String> settings) {
        var server = new PostgresServer(binaries, directory.toAbsolutePath(), Loopback.freePort(), password, null);
        try {
            server.initialize(settings);
            server.launch();
            return server;
        } catch (SandboxException e) {
            server.close();
            throw e;
        }
    }

    public static String newPassword() {
        byte[] random = new byte[PASSWORD_BYTES];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    public String host() {
        return Loopback.HOST;
    }

    public int port() {
        return port;
    }

    /// `HOST:PORT`.
    public String address() {
        return Loopback.address(port);
    }

    public String password() {
        return password;
    }

    public int majorVersion() {
        return binaries.majorVersion();
    }

    /// The postmaster's, which is the parent of all the server's other processes.
    public long pid() {
        return processId().pid();
    }

    /// A database of this server, as its superuser.
    public Database database(String name) {
        return new Database(this, name);
    }

    public String log() {
        return Programs.readLog(logFile());
    }

    public boolean isRunning() {
        return postmaster != null && postmaster.find().isPresent();
    }

    /// Shuts down cleanly, ending open sessions and keeping the data.
    public synchronized void stop() {
        shutDown("fast");
    }

    /// Ends the postmaster and all its backends with SIGKILL, so that the next start runs crash recovery.
    public synchronized void crash() {
        processId().killTree();
    }

    /// Starts again with the same port and data, after a clean stop if it is still running.
    public synchronized void restart() {
        stop();
        // A killed postmaster that nobody has reaped would look alive to its successor.
        Directories.delete(pidFile());
        launch();
    }

    @Override
    public synchronized void close() {
        shutDown("immediate");
        Directories.delete(directory);
    }

    ProcessId processId() {
        return requireNonNull(postmaster);
    }

    private void initialize(Map<String, String> settings) {
        ServerUser.requireAccess(Directories.create(directory));
        try {
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
            Path passwordFile = Files.writeString(directory.resolve("password"), password);
            ServerUser.give(passwordFile);
            ServerUser.give(directory);
            ServerUser.run(
                    "create a server in " + directory,
                    binaries.program("initdb"),
                    "--pgdata=" + dataDirectory(),
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--no-sync");
            Files.delete(passwordFile);
            Files.write(dataDirectory().resolve("postgresql.conf"), configuration(settings), StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw SandboxException.cannot("create a server in " + directory, e);
        }
    }

    private List<String> configuration(Map<String, String> settings) {
        Map<String, String> all = new TreeMap<>(Map.of(
                "listen_addresses",
                Loopback.HOST,
                "port",
                Integer.toString(port),
                "unix_socket_directories",
                "",
                "max_prepared_transactions",
                "64"));
        all.putAll(settings);
        return all.entrySet().stream()
                .map(setting -> setting.getKey() + " = " + Sql.literal(setting.getValue()))
                .toList();
    }

    private void launch() {
        try {
            control("start", "--log=" + logFile());
            long pid = Long.parseLong(Files.readAllLines(pidFile()).getFirst());
            postmaster = ProcessId.of(ProcessHandle.of(pid).orElseThrow());
        } catch (IOException e) {
            throw SandboxException.cannot("read " + pidFile(), e);
        } catch (SandboxException e) {
            throw new SandboxException(e.getMessage() + "\n" + log(), e);
        }
    }

    private void shutDown(String mode) {
        // pg_ctl would signal whichever process has the pid now.
        if (isRunning()) {
            control("stop", "--mode=" + mode);
        }
    }

    private void control(String verb, String option) {
        ServerUser.run(
                verb + " PostgreSQL on " + address(),
                binaries.program("pg_ctl"),
                verb,
                "--pgdata=" + dataDirectory(),
                "--silent",
                option);
    }

    private Path dataDirectory() {
        return directory.resolve("data");
    }

    private Path pidFile() {
        return dataDirectory().resolve("postmaster.pid");
    }

    private Path logFile() {
        return directory.resolve("log");
    }
}
