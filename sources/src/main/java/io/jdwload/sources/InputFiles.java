package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// The files that `-i` names, in input order: by argument, then by name.
public final class InputFiles {
    private static final Pattern REJECT_FILE = Pattern.compile(".*\\.bad(\\..*)?");

    private final List<InputFile> files;

    private InputFiles(List<InputFile> files) {
        this.files = files;
    }

    /// An argument is a file, a directory, or a name with `*` or `?` in its last part.
    public static InputFiles find(List<String> arguments) {
        Map<Path, InputFile> files = new LinkedHashMap<>();
        for (String argument : arguments) {
            try {
                for (Path path : expand(Path.of(argument))) {
                    if (files.putIfAbsent(path.toRealPath(), InputFile.at(path)) != null) {
                        throw Failure.wrongCall(path + " is named twice, which would load its rows twice. Correct -i.");
                    }
                }
            } catch (IOException e) {
                throw Failure.ofFile(Failure.Kind.WRONG_CALL, "read " + argument, e);
            }
        }
        if (files.size() > Position.MAX_SOURCES) {
            throw Failure.wrongCall(
                    "A load takes at most %,d files. Split it into several.".formatted(Position.MAX_SOURCES));
        }
        return new InputFiles(List.copyOf(files.values()));
    }

    public List<Path> paths() {
        return files.stream().map(InputFile::path).toList();
    }

    List<InputFile> files() {
        return files;
    }

    private static List<Path> expand(Path argument) throws IOException {
        if (Files.isDirectory(argument)) {
            return matching(argument, "*");
        }
        String name = String.valueOf(argument.getFileName());
        if (Files.exists(argument) || !(name.contains("*") || name.contains("?"))) {
            return List.of(argument);
        }
        return matching(requireNonNullElse(argument.getParent(), Path.of("")), name);
    }

    /// As in a shell, a wildcard passes over hidden files.
    private static List<Path> matching(Path directory, String wildcard) throws IOException {
        List<Path> found = new ArrayList<>();
        try (var entries = Files.newDirectoryStream(directory, wildcard.replaceAll("[\\[\\]{}\\\\]", "\\\\$0"))) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (!name.startsWith(".") && !REJECT_FILE.matcher(name).matches() && !Files.isDirectory(entry)) {
                    found.add(entry);
                }
            }
        }
        if (found.isEmpty()) {
            throw Failure.wrongCall("No file matches " + directory.resolve(wildcard)
                    + ". Check the path; reject files must be named in full.");
        }
        found.sort(null);
        return found;
    }
}
