package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.convert.RecordFormat.EmptyRows;
import io.jdwload.core.table.Column;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.LineCounter;
import io.jdwload.core.value.ValueRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Works out a file's layout from its first records, and stops rather than guess where they leave a doubt.
final class Recogniser {
    private static final int FEWEST_RECORDS = 3;

    private final ReadOptions options;
    private final ColumnMatcher matcher;
    private final HeaderFinder headers;
    private final Doubts doubts;

    /// @param columns those that the file fills, in the table's order
    record Found(Source source, List<Column> columns, boolean hasData) {}

    Recogniser(ReadOptions options, List<Column> tableColumns, ValueRules rules) {
        this.options = options;
        matcher = new ColumnMatcher(tableColumns, options.rules(), rules);
        headers = new HeaderFinder(options, matcher);
        doubts = new Doubts(options, matcher);
    }

    Found recognise(InputFile file) {
        long skipped = requireNonNullElse(options.mapping().headerLines(), 0);
        Sample top = Sample.of(file, Sample.FIRST_BYTES, options.syntax());
        if (top.holds(skipped + FEWEST_RECORDS, options.syntax())) {
            return recognise(file, top, skipped);
        }
        // Several files are looked at together, but memory has room for the long records of only one.
        synchronized (Recogniser.class) {
            return recognise(file, Sample.holding(skipped + FEWEST_RECORDS, file, options), skipped);
        }
    }

    private Found recognise(InputFile file, Sample sample, long skipped) {
        String declared = declaredDelimiter(file, sample);
        Reading reading = choose(file, readings(sample, declared, skipped + Sample.RECORDS));
        if (reading.objection() != null) {
            throw stop(file, reading.objection());
        }
        if (!sample.whole() && reading.skipped() < skipped) {
            throw stop(
                    file,
                    "-fh skips more than the first %,d bytes. Check -fh and -r.".formatted(sample.bytes().length));
        }
        doubts.about(reading, sample).ifPresent(doubt -> {
            throw stop(file, doubt);
        });
        return found(file, sample, reading);
    }

    /// The sample under each dialect. Delimiters that it lacks all read it alike, which saves time with many files.
    private List<Reading> readings(Sample sample, @Nullable String declared, long records) {
        String text = new String(sample.bytes(), sample.charset());
        List<Reading> readings = new ArrayList<>();
        Reading uncut = null;
        for (Dialect dialect : options.syntax().candidates(sample.charset(), declared)) {
            boolean absent = !text.contains(dialect.fieldDelimiter());
            Reading reading = absent && uncut != null
                    ? uncut.under(dialect)
                    : headers.read(dialect, sample.lines(dialect, records), declared != null);
            uncut = absent ? reading : uncut;
            readings.add(reading);
        }
        return readings;
    }

    private @Nullable String declaredDelimiter(InputFile file, Sample sample) {
        String given = options.syntax().fieldDelimiter();
        String declared = headers.heedsDeclaration() && !options.syntax().isFixedWidth()
                ? sample.declaredDelimiter().orElse(null)
                : null;
        if (given != null && declared != null && !given.equals(declared)) {
            throw stop(
                    file, "its first line says that the delimiter is " + Notation.show(declared) + ". Leave out -t.");
        }
        return declared;
    }

    /// A header is the best evidence for a delimiter, then the number of fields, then values that parse.
    private Reading choose(InputFile file, List<Reading> readings) {
        // A wrong delimiter can cut a column's name out of the data by chance.
        boolean headless = readings.stream().anyMatch(this::isAllData);
        List<Predicate<Reading>> evidence = List.of(
                reading -> reading.skipped() > 0
                        && reading.mapping().size() > 1
                        && (reading.byName() || (reading.objection() != null && !headless)),
                reading -> reading.fitting() > 0,
                reading -> 2 * reading.fitting() > reading.data().size(),
                reading -> reading.data().stream().anyMatch(line -> matcher.parses(line, reading.mapping())));
        List<Reading> best = readings;
        for (Predicate<Reading> test : evidence) {
            List<Reading> passed = best.stream().filter(test).toList();
            best = passed.isEmpty() ? best : passed;
        }
        Reading first = best.getFirst();
        boolean undisputed = best.size() == 1
                || best.stream().allMatch(reading -> reading.data().isEmpty());
        Optional<Reading> oneField = best.stream()
                .filter(reading -> reading.mapping().size() == 1)
                .filter(reading ->
                        reading.data().stream().allMatch(line -> line.fields().size() == 1))
                .findFirst();
        if (undisputed
                || (oneField.isPresent()
                        && best.stream()
                                .noneMatch(reading -> reading.hasTrailingDelimiter()
                                        || (reading.mapping().size() > 1 && reading.fitting() > 0)))) {
            return oneField.orElse(first);
        }
        if (first.fitting() == 0) {
            throw stop(
                    file,
                    "none of | , tab and ; cuts its first records into %d fields, one for each column. Name the delimiter with -t, or the columns with --columns."
                            .formatted(first.mapping().size()));
        }
        throw stop(
                file,
                "the delimiter could be %s. Name it with -t."
                        .formatted(best.stream()
                                .map(reading -> Notation.show(reading.dialect().fieldDelimiter()))
                                .collect(Collectors.joining(" or "))));
    }

    private boolean isAllData(Reading reading) {
        return reading.skipped() == 0
                && reading.mapping().size() > 1
                && matcher.hasTypedField(reading.mapping())
                && reading.fitting() > 0
                && reading.fitting() == reading.data().size()
                && matcher.parses(reading.data().getFirst(), reading.mapping());
    }

    private Found found(InputFile file, Sample sample, Reading reading) {
        List<Integer> filled = IntStream.range(0, matcher.columns().size())
                .filter(column -> reading.mapping().contains(column) || matcher.isConstant(column))
                .boxed()
                .toList();
        Layout layout = new Layout(
                reading.dialect(),
                formatOf(reading),
                reading.mapping().stream().map(filled::indexOf).toList(),
                matcher.rules());
        int dataStart = reading.skipped() == 0
                ? sample.start()
                : reading.lines().get(reading.skipped() - 1).end();
        long lines = Math.max(
                reading.skipped(), new LineCounter(reading.dialect()).count(sample.bytes(), sample.start(), dataStart));
        Source.Preamble preamble =
                new Source.Preamble(Arrays.copyOf(sample.bytes(), dataStart), lines, reading.byName() ? lines : 0);
        return new Found(
                new Source(file, layout, preamble),
                filled.stream().map(matcher.columns()::get).toList(),
                !sample.whole() || !reading.data().isEmpty());
    }

    private RecordFormat formatOf(Reading reading) {
        Syntax syntax = options.syntax();
        if (syntax.isFixedWidth()) {
            return new RecordFormat.FixedWidth(syntax.widths());
        }
        // To every reader of CSV `,,` is a row of empty strings, but under a header it may be a spreadsheet's.
        boolean spellsRow = reading.mapping().size() == 1
                || (!reading.byName() && reading.mapping().stream().allMatch(matcher::isText));
        return new RecordFormat.Delimited(
                reading.hasTrailingDelimiter(),
                requireNonNullElse(syntax.emptyRows(), spellsRow ? EmptyRows.LOAD : EmptyRows.REJECT));
    }

    private static Failure stop(InputFile file, String reason) {
        return Failure.wrongCall(file.name() + ": " + reason);
    }
}
