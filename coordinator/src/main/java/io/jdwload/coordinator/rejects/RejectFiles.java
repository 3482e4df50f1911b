package io.jdwload.coordinator.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Position;
import io.jdwload.core.reject.Reject;
import io.jdwload.core.reject.Rejection;
import io.jdwload.sources.InputFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The `.bad` file and its `.reason` file, which are written from a [Journal] when a load ends.
public record RejectFiles(Path file) {
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("\\p{Cntrl}");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

    /// Settles where rejects go, and makes sure that they can. An input is never in the way: reloading `x.bad` with the
    /// same `-R x.bad` sends its rejects to `x.bad.bad`.
    public static RejectFiles choose(@Nullable Path requested, InputFiles inputs) {
        Path file = requireNonNullElse(requested, Path.of(inputs.firstName() + ".bad"))
                .toAbsolutePath();
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw Failure.wrongCall(
                        "The reject file " + file + " is a directory or a device. Name a file with -R.");
            }
            while (new RejectFiles(file).includesAnyOf(inputs.paths())) {
                file = file.resolveSibling(file.getFileName() + ".bad");
            }
            Journal probe = Journal.of(file, UUID.randomUUID());
            Files.delete(Files.createDirectory(probe.directory()));
            return new RejectFiles(file);
        } catch (IOException e) {
            Failure cause = Failure.ofFile(Failure.Kind.WRONG_CALL, "write the reject file " + file, e);
            throw Failure.wrongCall(cause.getMessage() + " -R names another place.");
        }
    }

    /// Writes the files, or none if the journal is empty. Those of earlier loads are moved aside either way.
    public RejectSummary publish(Journal journal) {
        try {
            List<SourceForm> sources = journal.sources();
            List<RejectSummary.Example> examples = new ArrayList<>();
            Map<Path, Path> drafts = sources.isEmpty() ? Map.of() : draft(journal, sources, examples);
            List<Path> movedAside = clearTheWay(journal, drafts.values());
            for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                Files.move(draft.getValue(), draft.getKey());
                DurableFiles.sync(requireNonNull(file.getParent()));
            }
            return new RejectSummary(List.copyOf(drafts.keySet()), movedAside, examples);
        } catch (IOException e) {
            throw Failure.ofFile(Failure.Kind.FAILED, "write the reject file " + file, e);
        }
    }

    /// Writes the files inside the journal, and maps each final name to its draft.
    private Map<Path, Path> draft(Journal journal, List<SourceForm> sources, List<RejectSummary.Example> examples)
            throws IOException {
        Path drafts = journal.directory().resolve("draft");
        for (Path stale : new RejectFiles(drafts).existing()) {
            Files.delete(stale);
        }
        Path draftReasons = new RejectFiles(drafts).reasons();
        RecordFiles records = new RecordFiles(sources, number -> RecordFiles.numbered(drafts, number));
        try (records;
                RejectCursor rejects = journal.read();
                Writer reasons = Files.newBufferedWriter(draftReasons)) {
            while (rejects.hasNextBefore(Long.MAX_VALUE)) {
                Reject reject = rejects.next();
                String source = sources.get(Position.source(reject.position())).name();
                records.write(reject.position(), reject.bytes());
                reasons.write(reasonLine(source, reject.rejection()));
                if (examples.size() < RejectSummary.EXAMPLES) {
                    examples.add(new RejectSummary.Example(source, reject.rejection()));
                }
            }
        }
        Map<Path, Path> draftByName = new LinkedHashMap<>();
        for (int number = 1; number <= records.fileCount(); number++) {
            draftByName.put(RecordFiles.numbered(file, number), RecordFiles.numbered(drafts, number));
        }
        if (!draftByName.isEmpty()) {
            draftByName.put(reasons(), draftReasons);
        }
        for (Path draft : draftByName.values()) {
            DurableFiles.sync(draft);
        }
        return draftByName;
    }

    private static String reasonLine(String source, Rejection rejection) {
        return Stream.of(
                        source,
                        Long.toString(rejection.origin().line()),
                        rejection.column(),
                        rejection.code().name(),
                        rejection.problem())
                .map(field -> CONTROL_CHARACTERS.matcher(field).replaceAll(" "))
                .collect(Collectors.joining("\t", "", "\n"));
    }

    /// Deletes what an earlier run of this same load published, if nobody has touched it since: its rejects are in the
    /// drafts again. Every other file in the way is moved aside.
    private List<Path> clearTheWay(Journal journal, Collection<Path> drafts) throws IOException {
        Path register = journal.directory().resolve("published");
        List<String> ours = Files.exists(register) ? Files.readAllLines(register) : List.of();
        List<Path> foreign = new ArrayList<>();
        for (Path existing : existing()) {
            if (ours.contains(stamp(existing))) {
                Files.delete(existing);
            } else {
                foreign.add(existing);
            }
        }
        if (!drafts.isEmpty()) {
            List<String> stamps = new ArrayList<>();
            for (Path draft : drafts) {
                stamps.add(stamp(draft));
            }
            DurableFiles.replace(register, String.join("\n", stamps).getBytes(UTF_8));
        }
        return foreign.isEmpty() ? List.of() : moveAside(foreign);
    }

    private List<Path> moveAside(List<Path> files) throws IOException {
        String aside = file + "."
                + STAMP.format(Files.getLastModifiedTime(files.getFirst(), LinkOption.NOFOLLOW_LINKS)
                        .toInstant());
        String free = aside;
        for (int copy = 2; !new RejectFiles(Path.of(free)).existing().isEmpty(); copy++) {
            free = aside + "-" + copy;
        }
        List<Path> moved = new ArrayList<>();
        for (Path old : files) {
            moved.add(Files.move(
                    old, Path.of(free + old.toString().substring(file.toString().length()))));
        }
        return moved;
    }

    /// A rename keeps both the size and the time.
    private static String stamp(Path file) throws IOException {
        return Files.size(file) + " " + Files.getLastModifiedTime(file);
    }

    private boolean includesAnyOf(List<Path> inputs) throws IOException {
        for (Path existing : existing()) {
            for (Path input : inputs) {
                if (Files.isSameFile(existing, input)) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Path> existing() {
        Stream<Path> further = IntStream.iterate(2, number -> number + 1)
                .mapToObj(number -> RecordFiles.numbered(file, number))
                .takeWhile(Files::isRegularFile);
        return Stream.concat(Stream.of(file, reasons()).filter(Files::isRegularFile), further)
                .toList();
    }

    private Path reasons() {
        return file.resolveSibling(file.getFileName() + ".reason");
    }
}
