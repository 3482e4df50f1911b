package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.NewNames;
import io.jdwload.sources.store.Pipe;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The columns that an input calls for, going by the top of its first file and by no table.
public final class Outline {
    private static final int FEWEST_RECORDS = 20;

    private final InputFile file;
    private final ReadOptions options;
    private final Sample sample;
    private final Grid grid;
    /// The index of the header's line.
    private final OptionalInt header;

    private final List<String> fieldNames;

    private Outline(InputFile file, ReadOptions options, Sample sample) {
        this.file = file;
        this.options = options;
        this.sample = sample;
        grid = chooseGrid();
        header = findHeader();
        fieldNames = NewNames.from(wantedNames());
    }

    /// @param watch is run every so often meanwhile, and may throw
    public static Outline of(InputFiles files, ReadOptions options, Runnable watch) {
        files.pipes().forEach(Pipe::start);
        long records = requireNonNullElse(options.mapping().headerLines(), 0) + (long) FEWEST_RECORDS;
        try (Errands errands = new Errands(1, watch)) {
            if (KeyedRecogniser.appliesTo(files.files(), errands)) {
                throw Failure.wrongCall("--create-table makes tables only from text. Create the table, then load it.");
            }
            for (InputFile file : files.files()) {
                Sample sample = errands.map(List.of(file), each -> Sample.holding(records, each, options))
                        .getFirst();
                if (sample.start() < sample.bytes().length) {
                    return new Outline(file, options, sample);
                }
            }
        }
        throw Failure.wrongCall("The input is empty, and so says nothing of a table's columns. Check -i.");
    }

    /// Those of the fields, and then those that `--set` adds.
    public List<String> names() {
        ColumnNames known =
                new ColumnNames(fieldNames.stream().map(Column::ofText).toList());
        Stream<String> constants = options.rules().constants().keySet().stream()
                .filter(name -> known.indexOf(name) == ColumnNames.NO_COLUMN);
        return NewNames.from(Stream.concat(fieldNames.stream(), constants).toList());
    }

    /// Whether a column, if it turns out to hold nothing, is only the end of records that have a trailing delimiter.
    public boolean mayBeNoColumn(String name) {
        OptionalInt top = header.isPresent() ? header : grid.top();
        return options.mapping().columns().isEmpty()
                && fieldNames.size() > 1
                && name.equals(fieldNames.getLast())
                && top.isPresent()
                && grid.lines().get(top.getAsInt()).hasTrailingDelimiter(fieldNames.size() - 1);
    }

    /// Fails unless the file, now that it has been compared with a table, has the same delimiter and header.
    public void checkSameAs(Input input) {
        Source source = input.sources().stream()
                .filter(each -> each.file().equals(file))
                .findFirst()
                .orElseThrow();
        if (grid.width() > 1 && !source.layout().dialect().equals(grid.dialect())) {
            throw stop("its delimiter is in doubt. If it is %1$s, add -t %1$s.".formatted(delimiterOf(grid)));
        }
        if (header.isPresent()
                && source.preamble().length
                        != grid.lines().get(header.getAsInt()).end()) {
            throw stop("line %1$d looks like a header. Add -fh %1$d if it is one, or -fh 0 if it is data."
                    .formatted(header.getAsInt() + 1));
        }
    }

    /// The delimiter is the one that cuts the most lines, and most of them, into the same several fields.
    private Grid chooseGrid() {
        Integer headerLines = options.mapping().headerLines();
        String declared = Objects.equals(headerLines, 0)
                ? null
                : sample.declaredDelimiter().orElse(null);
        int skipped = requireNonNullElse(headerLines, declared == null ? 0 : 1);
        List<Grid> grids = options.syntax().candidates(sample.charset(), declared).stream()
                .map(dialect -> Grid.of(dialect, sample.lines(dialect, (long) skipped + Sample.RECORDS), skipped))
                .toList();
        List<Grid> tables = grids.stream()
                .filter(each -> each.width() > 1
                        && 2 * each.rows().count() >= each.filled().count())
                .toList();
        long most = tables.stream().mapToLong(each -> each.rows().count()).max().orElse(0);
        List<Grid> best =
                tables.stream().filter(each -> each.rows().count() == most).toList();
        if (best.size() > 1) {
            throw stop("the delimiter could be %s. Name it with -t."
                    .formatted(best.stream().map(Outline::delimiterOf).collect(Collectors.joining(" or "))));
        }
        if (best.isEmpty()
                && (grids.getFirst().width() == 0
                        || (grids.size() > 1 && !grids.stream().allMatch(Outline::startsWithOneField)))) {
            throw stop("none of | , tab and ; cuts its first records into the same fields. Check -t, -r and -s.");
        }
        return best.isEmpty() ? grids.getFirst() : best.getFirst();
    }

    private OptionalInt findHeader() {
        ReadOptions.Mapping mapping = options.mapping();
        OptionalInt top = grid.top();
        if (mapping.headerLines() != null) {
            return headerAmongSkipped(top);
        }
        int row = top.orElseThrow(() -> stop("it holds no record. Check -i."));
        Grid.Role role = mapping.needsHeader() ? Grid.Role.HEADER : grid.roleOf(row);
        if (role == Grid.Role.HEADER) {
            return top;
        }
        if (role == Grid.Role.EITHER && mapping.columns().isEmpty()) {
            throw stop(
                    "line %d could be a header or data. Add --header if it names the columns, or -fh 0 if it does not."
                            .formatted(row + 1));
        }
        if (role == Grid.Role.DATA && grid.filled().anyMatch(index -> index < row)) {
            throw stop(
                    "the lines before line %d do not have its %d fields. Add -fh %d to skip them, or -fh 0 if they are data."
                            .formatted(row + 1, grid.width(), row));
        }
        return OptionalInt.empty();
    }

    private OptionalInt headerAmongSkipped(OptionalInt top) {
        int last = grid.first() - 1;
        if (last >= 0 && top.isPresent() && grid.roleOf(top.getAsInt()) == Grid.Role.HEADER) {
            throw stop("the header comes after the lines that -fh skips. Use -fh %d, or leave it out."
                    .formatted(top.getAsInt() + 1));
        }
        return last >= 0 && (options.mapping().needsHeader() || grid.fits(last))
                ? OptionalInt.of(last)
                : OptionalInt.empty();
    }

    private List<String> wantedNames() {
        List<String> given = options.mapping().columns();
        if (!given.isEmpty()) {
            return given.stream().filter(name -> !name.strip().equals("-")).toList();
        }
        if (header.isEmpty()) {
            return IntStream.rangeClosed(1, grid.width())
                    .mapToObj(field -> "c" + field)
                    .toList();
        }
        List<String> texts = grid.textsOf(header.getAsInt());
        if (texts.stream().anyMatch(text -> text.contains("\uFFFD"))) {
            throw stop("its header is not " + sample.charset() + ". Name the file's encoding with -e.");
        }
        return texts;
    }

    private static boolean startsWithOneField(Grid grid) {
        return grid.filled().limit(1).allMatch(index -> grid.textsOf(index).size() == 1);
    }

    private static String delimiterOf(Grid grid) {
        return Notation.show(grid.dialect().fieldDelimiter());
    }

    private Failure stop(String reason) {
        return Failure.wrongCall(file.name() + ": " + reason);
    }
}
