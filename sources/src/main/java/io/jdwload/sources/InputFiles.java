package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Position;
import io.jdwload.sources.store.DiskFile;
import io.jdwload.sources.store.Pipe;
import io.jdwload.sources.store.SpoolSpace;
import io.jdwload.sources.store.Store;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A load's files and pipes, in input order: by argument, then by name. Finding them reads nothing and starts nothing;
/// closing lets go of the pipes.
public final class InputFiles implements AutoCloseable {
    private static final String STANDARD_INPUT = "-";

    private final List<InputFile> files;
    private final List<Pipe> pipes;
    private final RowRange rows;
    private final SpoolSpace space;
    private final Formats formats;

    private InputFiles(List<Store> stores, RowRange rows, SpoolSpace space, Formats formats) {
        this.formats = formats;
        this.rows = rows;
        this.space = space;
        files = stores.stream().map(store -> new InputFile(store, formats)).toList();
        pipes = stores.stream()
                .filter(Pipe.class::isInstance)
                .map(Pipe.class::cast)
                .toList();
    }

    public static InputFiles find(InputSpec spec) {
        SpoolSpace space = new SpoolSpace(spec.spoolDirectory(), spec.spoolLimitBytes());
        String command = spec.command();
        List<Store> stores = command == null ? storesOf(spec.names(), space) : List.of(Pipe.command(command, space));
        return new InputFiles(stores, spec.rows(), space, new Formats(spec.format(), space));
    }

    private static List<Store> storesOf(List<String> arguments, SpoolSpace space) {
        Map<Path, Store> stores = new LinkedHashMap<>();
        for (String argument : arguments) {
            try {
                if (argument.equals(STANDARD_INPUT)) {
                    addOnce(stores, Path.of("/dev/stdin"), Pipe.standardInput(space));
                    continue;
                }
                for (Path path : Wildcards.expand(argument)) {
                    addOnce(stores, Pipe.isDescriptor(path) ? path : path.toRealPath(), storeAt(path, space));
                }
            } catch (IOException e) {
                String name = e instanceof FileSystemException fault ? fault.getFile() : argument;
                throw Failure.ofFile(Failure.Kind.WRONG_CALL, "read " + name, e);
            }
        }
        if (stores.size() >= Position.MAX_SOURCES) {
            throw Failure.wrongCall(
                    "A load takes fewer than %,d files. Split it into several.".formatted(Position.MAX_SOURCES));
        }
        return List.copyOf(stores.values());
    }

    private static void addOnce(Map<Path, Store> stores, Path identity, Store store) {
        if (stores.putIfAbsent(identity, store) != null) {
            throw Failure.wrongCall(store.name() + " is named twice, which would load its rows twice. Correct -i.");
        }
    }

    private static Store storeAt(Path path, SpoolSpace space) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!Files.isReadable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return attributes.isRegularFile() && !Pipe.isDescriptor(path)
                ? new DiskFile(path, attributes)
                : Pipe.at(path, space);
    }

    /// The paths of those that are regular files.
    public List<Path> paths() {
        return files.stream()
                .flatMap(file -> file.store() instanceof DiskFile disk ? Stream.of(disk.path()) : Stream.empty())
                .toList();
    }

    /// The first one's name without its directory.
    public String firstName() {
        Path first = Path.of(files.getFirst().name());
        return Pipe.isDescriptor(first) ? "pipe" : String.valueOf(first.getFileName());
    }

    /// The names by which an unfinished load of the same input is found, from any directory.
    public List<String> keys() {
        return files.stream().map(file -> file.store().key()).toList();
    }

    /// Whether any of them can be read only by this run.
    public boolean isPiped() {
        return !pipes.isEmpty();
    }

    /// The names of the pipes that have not ended yet.
    public List<String> openPipes() {
        return pipes.stream().filter(pipe -> !pipe.isWhole()).map(Pipe::name).toList();
    }

    List<InputFile> files() {
        return files;
    }

    List<Pipe> pipes() {
        return pipes;
    }

    RowRange rows() {
        return rows;
    }

    Formats formats() {
        return formats;
    }

    SpoolSpace space() {
        return space;
    }

    @Override
    public void close() {
        pipes.forEach(Pipe::close);
        formats.close();
    }
}
