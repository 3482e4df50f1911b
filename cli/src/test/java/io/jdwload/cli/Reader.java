package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.core.convert.ChunkConverter;
import io.jdwload.core.convert.Conversion;
import io.jdwload.core.convert.Rejected;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.input.Position;
import io.jdwload.core.reject.Rejection;
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.value.TextCopyRenderer;
import io.jdwload.core.value.ValueRules;
import io.jdwload.sources.ChunkReader;
import io.jdwload.sources.Cut;
import io.jdwload.sources.Input;
import io.jdwload.sources.InputFiles;
import io.jdwload.sources.InputSpec;
import io.jdwload.sources.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;

/// Reads files for a table as a load with the same flags would, but with no server.
final class Reader {
    private static final ValueRules RULES = new ValueRules("Europe/Berlin", Set.of());
    private static final Pattern COLUMN = Pattern.compile("(.+) (\\w+)(?:\\((\\d+),(\\d+)\\))?");
    private static final int SMALL_INPUT_BYTES = 200;

    private final Path directory;
    private final List<Column> table;

    /// @param rows each in COPY's text form, with commas for tabs
    /// @param rejects each like `3 INVALID_VALUE`
    /// @param problems each reject's message and cure
    /// @param bad the rejected records, with a character for each byte
    record Result(List<String> rows, List<String> rejects, List<String> problems, String bad) {
        Result gives(String... expected) {
            assertThat(rows).as("the rows, with rejects %s", problems).containsExactly(expected);
            return this;
        }

        Result rejecting(String... expected) {
            assertThat(rejects).as("%s", problems).containsExactly(expected);
            return this;
        }

        Result saying(String... parts) {
            assertThat(String.join("\n", problems)).contains(parts);
            return this;
        }

        void givesOnly(String... expected) {
            gives(expected).rejecting();
        }
    }

    /// `columns` is like `id int4, price numeric(8,2)`, with the names of [Kind] for types.
    Reader(Path directory, String columns) {
        this.directory = directory;
        table = Stream.of(columns.split(", ")).map(Reader::column).toList();
    }

    /// The bytes that `text` has a character for each of.
    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    Path file(String name, byte[] content) {
        try {
            return Files.write(directory.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Result read(String content, String... flags) {
        return read(content.getBytes(UTF_8), flags);
    }

    Result read(byte[] content, String... flags) {
        return read(List.of(file("input.csv", content)), flags);
    }

    /// Also checks that the size of the chunks makes no difference, trying every size if the input is small.
    Result read(List<Path> files, String... flags) {
        Input input = recognise(files, flags);
        Result result = read(input, 256 << 10, Long.MAX_VALUE);
        long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
        (bytes < SMALL_INPUT_BYTES ? IntStream.rangeClosed(1, (int) bytes) : IntStream.of(1_001))
                .forEach(size -> assertThat(read(input, size, Long.MAX_VALUE))
                        .as("with chunks of %d bytes", size)
                        .isEqualTo(result));
        return result;
    }

    /// Checks that the load stops, with a message that has this part.
    void stops(String part, String content, String... flags) {
        assertThatThrownBy(() -> read(content, flags))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(part);
    }

    Input recognise(List<Path> files, String... flags) {
        return Input.recognise(
                InputFiles.find(InputSpec.of(files.stream().map(Path::toString).toList())),
                options(flags),
                table,
                RULES,
                () -> {});
    }

    static ReadOptions options(String... flags) {
        InputOptions input = new InputOptions();
        ValueOptions values = new ValueOptions();
        new CommandLine(input)
                .addMixin("values", values)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(flags);
        return input.reading(values);
    }

    /// Stops at the record boundary `pause`, and carries on from there as a resumed load does.
    static Result read(Input input, int chunkSizeBytes, long pause) {
        ChunkConverter converter = new ChunkConverter(input.columns(), RULES, new Routing.Leaf(0), 1, false);
        TextCopyRenderer renderer =
                new TextCopyRenderer(input.columns().stream().map(Column::type).toList());
        List<String> rows = new ArrayList<>();
        List<Rejection> rejections = new ArrayList<>();
        StringBuilder bad = new StringBuilder();
        for (Chunk chunk : chunks(input, chunkSizeBytes, pause)) {
            Conversion conversion = converter.convert(
                    chunk,
                    input.sources()
                            .get(Position.source(chunk.start().position()))
                            .layout());
            Rows converted = conversion.rowsByDistribution().getFirst();
            assertThat(converted.count() + conversion.rejected().size()).isEqualTo(conversion.records());
            int length = renderer.render(converted);
            new String(renderer.bytes(), 0, length, UTF_8).lines().forEach(row -> rows.add(row.replace('\t', ',')));
            Buffers.give(converted.bytes());
            for (Rejected rejected : conversion.rejected()) {
                rejections.add(rejected.rejection());
                bad.append(new String(chunk.cut(rejected.rejection().origin()), ISO_8859_1));
            }
            Buffers.give(chunk.bytes());
        }
        return new Result(
                rows,
                rejections.stream()
                        .map(each -> each.origin().line() + " " + each.code())
                        .toList(),
                rejections.stream()
                        .map(each -> each.problem() + ". " + each.code().cure())
                        .toList(),
                bad.toString());
    }

    static List<Chunk> chunks(Input input, int chunkSizeBytes, long pause) {
        List<Chunk> chunks = new ArrayList<>();
        Bookmark from = Bookmark.START;
        for (long limit : new long[] {pause, Long.MAX_VALUE}) {
            try (ChunkReader reader = input.read(from, chunkSizeBytes, at -> at < limit ? limit : Long.MAX_VALUE)) {
                for (Cut cut = reader.next(); cut != null; cut = reader.next()) {
                    assertThat(cut.end().position()).isLessThanOrEqualTo(limit);
                    chunks.add(cut.chunk());
                    from = cut.end();
                    if (from.position() == limit) {
                        break;
                    }
                }
            }
        }
        return chunks;
    }

    private static Column column(String definition) {
        Matcher parts = COLUMN.matcher(definition);
        assertThat(parts.matches()).as(definition).isTrue();
        int modifier = parts.group(3) == null
                ? ColumnType.NO_MODIFIER
                : (Integer.parseInt(parts.group(3)) << 16 | Integer.parseInt(parts.group(4))) + 4;
        Kind kind = Kind.valueOf(parts.group(2).toUpperCase(Locale.ROOT));
        return new Column(parts.group(1), new ColumnType(kind, modifier, List.of()), false);
    }
}
