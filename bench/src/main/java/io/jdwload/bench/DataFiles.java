package io.jdwload.bench;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.SandboxException;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The input files for one scale, each made on first use and kept in the cache directory.
final class DataFiles {
    interface Maker {
        void write(Path file) throws IOException;
    }

    private final double scale;
    private final Path directory;

    DataFiles(double scale) {
        this.scale = scale;
        this.directory = Directories.cache().resolve("lineitem-" + scale);
    }

    Path whole(Dataset dataset) {
        return cached(dataset.name(), dataset == Dataset.ALL ? this::generate : file -> derive(dataset, file));
    }

    /// The dataset cut into consecutive parts made from equal shares of lineitem.
    List<Path> parts(Dataset dataset, int count) {
        return IntStream.range(0, count)
                .mapToObj(part -> cached(dataset + "-part-" + part + "-of-" + count, file -> {
                    Path all = whole(Dataset.ALL);
                    long total = countRows(all);
                    Dataset.Rewrite whole = dataset.rewrite(total);
                    rewrite(
                            all,
                            (index, row) -> {
                                List<String> rows = whole.apply(index, row);
                                return index * count / total == part ? rows : List.of();
                            },
                            file);
                }))
                .toList();
    }

    /// The file of that name, which `maker` writes if it is not there. An interrupted maker leaves no such file.
    Path cached(String name, Maker maker) {
        Path file = directory.resolve(name.toLowerCase(Locale.ROOT) + ".txt");
        if (Files.notExists(file)) {
            System.err.println("Writing " + file);
            try {
                Path partial = Files.createDirectories(directory).resolve(file.getFileName() + ".partial");
                maker.write(partial);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw SandboxException.cannot("write " + file, e);
            }
        }
        return file;
    }

    private void generate(Path file) throws IOException {
        try (BufferedWriter writer = Files.newBufferedWriter(file)) {
            for (LineItem item : new LineItemGenerator(scale, 1, 1)) {
                String line = item.toLine();
                // Without TPC-H's trailing delimiter, which COPY does not accept.
                writer.append(line, 0, line.length() - 1).append('\n');
            }
        }
    }

    private void derive(Dataset dataset, Path file) throws IOException {
        Path all = whole(Dataset.ALL);
        rewrite(all, dataset.rewrite(countRows(all)), file);
    }

    private static void rewrite(Path source, Dataset.Rewrite rewrite, Path target) throws IOException {
        try (BufferedReader reader = Files.newBufferedReader(source);
                BufferedWriter writer = Files.newBufferedWriter(target)) {
            long index = 0;
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                for (String row : rewrite.apply(index++, line)) {
                    writer.append(row).append('\n');
                }
            }
        }
    }

    static long countRows(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        }
    }
}
