package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// Finds the files that a name with `*` or `?` in any of its parts stands for.
final class Wildcards {
    private static final Pattern REJECT_FILE = Pattern.compile(".*\\.bad(\\..*)?");

    private Wildcards() {}

    /// The files of a directory, those that match in name order part by part, or else just the name itself.
    static List<Path> expand(String argument) throws IOException {
        Path path = Path.of(argument);
        boolean meansDirectory = Files.isDirectory(path) || (argument.endsWith("/") && isWild(argument));
        if (!meansDirectory && (Files.exists(path) || !isWild(argument))) {
            return List.of(path);
        }
        Path pattern = meansDirectory ? path.resolve("*") : path;
        List<Path> found = List.of(requireNonNullElse(pattern.getRoot(), Path.of("")));
        for (Path part : pattern) {
            List<Path> deeper = new ArrayList<>();
            for (Path directory : found) {
                deeper.addAll(matching(directory, part.toString()));
            }
            found = deeper;
        }
        List<Path> files =
                found.stream().filter(entry -> !Files.isDirectory(entry)).toList();
        if (files.isEmpty()) {
            throw Failure.wrongCall(
                    "No file matches " + pattern + ". Check the path; reject files must be named in full.");
        }
        return files;
    }

    private static boolean isWild(String name) {
        return name.contains("*") || name.contains("?");
    }

    /// As in a shell, a wildcard passes over hidden names. Unlike there, a directory that may not be read is an error.
    private static List<Path> matching(Path directory, String part) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        Path literal = directory.resolve(part);
        if (!Files.notExists(literal, LinkOption.NOFOLLOW_LINKS)) {
            Files.readAttributes(literal, BasicFileAttributes.class);
            return List.of(literal);
        }
        List<Path> found = new ArrayList<>();
        if (isWild(part)) {
            try (var entries = Files.newDirectoryStream(directory, part.replaceAll("[\\[\\]{}\\\\]", "\\\\$0"))) {
                for (Path entry : entries) {
                    String name = entry.getFileName().toString();
                    if (!name.startsWith(".") && !REJECT_FILE.matcher(name).matches()) {
                        found.add(entry);
                    }
                }
            }
        }
        found.sort(null);
        return found;
    }
}
