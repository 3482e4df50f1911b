package io.jdwload.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Finds and runs other programs.
public final class Programs {
    private Programs() {}

    /// The program that a shell would run for this name.
    public static Optional<Path> onPath(String name) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(requireNonNullElse(System.getenv("PATH"), ""))
                .map(directory -> Path.of(directory).resolve(name).toAbsolutePath())
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .findFirst();
    }

    /// A process that does not inherit the `PG*` variables, which describe some other server.
    static ProcessBuilder isolated(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        return builder;
    }

    /// Runs a process to its end and returns what it printed; `action` completes "Cannot ..." if it fails.
    public static String run(String action, ProcessBuilder builder) {
        try {
            Process process = builder.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                throw new SandboxException("Cannot " + action + ": " + output);
            }
            return output;
        } catch (IOException | InterruptedException e) {
            throw SandboxException.cannot(action, e);
        }
    }

    /// What a process has written to its log so far.
    static String readLog(Path log) {
        try {
            return Files.exists(log) ? new String(Files.readAllBytes(log), UTF_8).strip() : "";
        } catch (IOException e) {
            throw SandboxException.cannot("read " + log, e);
        }
    }
}
