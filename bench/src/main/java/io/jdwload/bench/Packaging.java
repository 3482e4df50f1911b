package io.jdwload.bench;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/// Other ways to store lineitem's rows, which COPY cannot read.
final class Packaging {
    private static final int SMALL_FILES = 1_000;
    private static final int[] WIDTHS = {9, 8, 7, 1, 2, 9, 4, 4, 1, 1, 10, 10, 10, 17, 7, 43};

    private interface Encoding {
        Writer open(OutputStream file) throws IOException;
    }

    private Packaging() {}

    // Each method makes its files, and gives the flags that load them.

    static List<String> gzip(DataFiles files) {
        return input(write(
                files,
                "gzip",
                file -> new OutputStreamWriter(new GZIPOutputStream(file, 1 << 16), UTF_8),
                "",
                row -> row,
                ""));
    }

    static List<String> utf16(DataFiles files) {
        Encoding utf16 = file -> new OutputStreamWriter(file, UTF_16LE);
        return input(write(files, "utf-16", utf16, "\uFEFF", row -> row, ""), "-e", "UTF16");
    }

    /// Padding cannot be told from the spaces around a comment, so this loads as [Dataset#TRIMMED].
    static List<String> fixedWidth(DataFiles files) {
        Path layout = files.cached(
                "fixed-layout",
                file -> Files.writeString(file, fields((column, name) -> name + "=" + WIDTHS[column], "\n")));
        UnaryOperator<String> pad = row -> {
            String[] values = row.split("\\|", -1);
            return fields((column, _) -> values[column] + " ".repeat(WIDTHS[column] - values[column].length()), "");
        };
        return input(write(files, "fixed", Packaging::utf8, "", pad, ""), "-w", layout.toString(), "-c");
    }

    /// TPC-H's text holds nothing that JSON or XML would have to escape.
    static List<String> jsonLines(DataFiles files) {
        UnaryOperator<String> object = row -> {
            String[] values = row.split("\\|", -1);
            return "{"
                    + fields(
                            (column, name) -> (column < Lineitem.LEADING_NUMBERS ? "\"%s\":%s" : "\"%s\":\"%s\"")
                                    .formatted(name, values[column]),
                            ",")
                    + "}";
        };
        return input(write(files, "jsonl", Packaging::utf8, "", object, ""), "--format", "jsonl");
    }

    static List<String> xml(DataFiles files) {
        UnaryOperator<String> element = row -> {
            String[] values = row.split("\\|", -1);
            return "<item " + fields((column, name) -> name + "=\"" + values[column] + "\"", " ") + "/>";
        };
        return input(
                write(files, "xml", Packaging::utf8, "<items>\n", element, "</items>\n"),
                "--format",
                "xml",
                "--record",
                "item");
    }

    static List<String> parquet(DataFiles files) {
        return input(files.cached("parquet", file -> LineitemParquet.write(files.whole(Dataset.ALL), file)));
    }

    static List<String> smallFiles(DataFiles files) {
        return input(files.cached("small-files", directory -> {
            Files.createDirectories(directory);
            Path all = files.whole(Dataset.ALL);
            long rowsPerFile = Math.ceilDiv(DataFiles.countRows(all), SMALL_FILES);
            try (Stream<String> lines = Files.lines(all)) {
                Iterator<String> rows = lines.iterator();
                for (int number = 0; rows.hasNext(); number++) {
                    try (Writer out = Files.newBufferedWriter(directory.resolve("%04d.txt".formatted(number)))) {
                        for (long row = 0; row < rowsPerFile && rows.hasNext(); row++) {
                            out.append(rows.next()).append('\n');
                        }
                    }
                }
            }
        }));
    }

    private static Path write(
            DataFiles files, String name, Encoding encoding, String head, UnaryOperator<String> record, String tail) {
        return files.cached(name, file -> {
            try (Writer out = new BufferedWriter(encoding.open(Files.newOutputStream(file)), 1 << 16);
                    BufferedReader rows = Files.newBufferedReader(files.whole(Dataset.ALL))) {
                out.write(head);
                for (String row = rows.readLine(); row != null; row = rows.readLine()) {
                    out.append(record.apply(row)).append('\n');
                }
                out.write(tail);
            }
        });
    }

    private static Writer utf8(OutputStream file) {
        return new OutputStreamWriter(file, UTF_8);
    }

    private static String fields(BiFunction<Integer, String, String> field, String separator) {
        return IntStream.range(0, Lineitem.NAMES.size())
                .mapToObj(column -> field.apply(column, Lineitem.NAMES.get(column)))
                .collect(Collectors.joining(separator));
    }

    private static List<String> input(Path file, String... flags) {
        return Stream.concat(Stream.of("-i", file.toString()), Stream.of(flags)).toList();
    }
}
