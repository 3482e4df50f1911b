package io.jdwload.coordinator.rejects;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.reject.Reject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A load's rejects so far, in a directory beside the reject file that exists only while there are some.
///
/// It holds one [Run] of the records that did not convert, and one for each lane and attempt whose rows a server
/// refused. A reject is synced here before its batch commits, and dropped again if the batch does not.
public final class Journal implements AutoCloseable {
    private static final String SOURCES = "sources";
    private static final String UNCONVERTED = "unconverted.run";
    private static final Pattern REFUSED = Pattern.compile("refused-(\\d+)-\\d+-\\d+\\.run");

    private final Path directory;
    private final Map<String, Run.Appender> appenders = new HashMap<>();

    /// Tells whether the rows of `part` at this input position are committed.
    public interface Commits {
        boolean cover(int part, long position);
    }

    private Journal(Path directory) {
        this.directory = directory;
    }

    public static Journal of(Path rejectFile, UUID load) {
        return new Journal(rejectFile.resolveSibling(rejectFile.getFileName() + ".journal-" + load));
    }

    public void addUnconverted(Reject reject, Supplier<List<SourceForm>> sources) {
        append(UNCONVERTED, reject, sources);
    }

    public void addRefused(int part, int attempt, int lane, Reject reject, Supplier<List<SourceForm>> sources) {
        append("refused-" + part + "-" + attempt + "-" + lane + ".run", reject, sources);
    }

    private void append(String run, Reject reject, Supplier<List<SourceForm>> sources) {
        try {
            Run.Appender appender = appenders.get(run);
            if (appender == null) {
                if (!Files.exists(directory.resolve(SOURCES))) {
                    Files.createDirectories(directory);
                    DurableFiles.replace(directory.resolve(SOURCES), SourceForm.serialize(sources.get()));
                    DurableFiles.sync(requireNonNull(directory.getParent()));
                }
                appender = new Run.Appender(directory.resolve(run));
                appenders.put(run, appender);
                DurableFiles.sync(directory);
            }
            appender.append(reject);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void sync() {
        try {
            for (Run.Appender appender : appenders.values()) {
                appender.sync();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// Drops the rejects that the next attempt will find again, and says how many are left.
    public long rewind(long checkpointPosition, Commits commits) {
        close();
        try {
            long kept = 0;
            for (Path run : runs()) {
                Matcher refused = REFUSED.matcher(run.getFileName().toString());
                if (refused.matches()) {
                    int part = Integer.parseInt(refused.group(1));
                    kept += Run.trim(run, reject -> commits.cover(part, reject.position()));
                } else {
                    kept += Run.trim(run, reject -> reject.position() < checkpointPosition);
                }
            }
            return kept;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// Every reject, in input order.
    public RejectCursor read() throws IOException {
        close();
        return new RejectCursor(runs());
    }

    /// The load's sources; empty if nothing was ever rejected.
    List<SourceForm> sources() throws IOException {
        Path file = directory.resolve(SOURCES);
        return Files.exists(file) ? SourceForm.deserialize(Files.readAllBytes(file)) : List.of();
    }

    public Path directory() {
        return directory;
    }

    public void delete() {
        close();
        try {
            for (Path file : files()) {
                Files.delete(file);
            }
            Files.deleteIfExists(directory);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private List<Path> runs() throws IOException {
        return files().stream().filter(file -> file.toString().endsWith(".run")).toList();
    }

    private List<Path> files() throws IOException {
        if (!Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    @Override
    public void close() {
        List<Run.Appender> open = List.copyOf(appenders.values());
        appenders.clear();
        try {
            for (Run.Appender appender : open) {
                appender.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Failure failure(IOException cause) {
        return Failure.ofFile(Failure.Kind.FAILED, "keep rejects in " + directory, cause);
    }
}
