package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.table.Column;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.LineCounter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Works out a file's layout from its first records, and stops rather than guess where they leave a doubt.
final class Recogniser {
    private static final List<String> USUAL_DELIMITERS = List.of("|", ",", "\t", ";");
    private static final List<String> CSV_DELIMITERS = List.of(",", ";");
    private static final String USUAL_QUOTE = "\"";
    private static final int SAMPLED_RECORDS = 100;
    private static final int FEWEST_RECORDS = 3;

    private final ReadOptions options;
    private final ColumnMatcher matcher;
    private final HeaderFinder headers;
    private final List<Dialect> candidates;

    /// @param columns those that the file fills, in the table's order
    record Found(Source source, List<Column> columns, boolean hasData) {}

    Recogniser(ReadOptions options, ColumnMatcher matcher) {
        this.options = options;
        this.matcher = matcher;
        headers = new HeaderFinder(options, matcher);
        String given = options.fieldDelimiter();
        String recordDelimiter = requireNonNullElse(options.recordDelimiter(), Dialect.ANY_LINE_END);
        String quote = requireNonNullElse(
                options.quote(), given == null || CSV_DELIMITERS.contains(given) ? USUAL_QUOTE : Dialect.NO_QUOTE);
        // dwloader reads an empty -t as its default.
        candidates = (given == null ? USUAL_DELIMITERS : List.of(given.isEmpty() ? "|" : given))
                .stream()
                        .filter(delimiter -> Dialect.isUnambiguous(delimiter, recordDelimiter, quote))
                        .map(delimiter -> new Dialect(delimiter, recordDelimiter, quote))
                        .toList();
        if (candidates.isEmpty()) {
            throw Failure.wrongCall("-t, -r and -s cannot be told apart. None may contain another.");
        }
    }

    Found recognise(InputFile file) {
        long skipped = requireNonNullElse(options.headerLines(), 0);
        Sample sample = sampleOf(file, skipped + FEWEST_RECORDS);
        Reading reading = choose(
                file,
                candidates.stream()
                        .map(dialect -> headers.read(dialect, sample.lines(dialect, skipped + SAMPLED_RECORDS)))
                        .toList());
        String objection = reading.objection();
        if (objection == null && !sample.whole() && reading.skipped() < skipped) {
            objection = "-fh skips more than the first %,d bytes. Check -fh and -r.".formatted(sample.bytes().length);
        }
        if (objection == null) {
            objection = doubtAbout(reading, sample);
        }
        if (objection != null) {
            throw Failure.wrongCall(file.path() + ": " + objection);
        }
        return found(file, sample, reading);
    }

    /// Reads more of a file whose records are long.
    private Sample sampleOf(InputFile file, long records) {
        for (int size = Sample.FIRST_BYTES;
                ;
                size = Math.min(8 * size, options.maxRecordBytes() + Sample.FIRST_BYTES)) {
            Sample sample = Sample.of(file, size);
            if (sample.whole()
                    || size > options.maxRecordBytes()
                    || sample.lines(candidates.getFirst(), records).size() >= records) {
                return sample;
            }
        }
    }

    /// A header is the best evidence for a delimiter, then the number of fields, then values that parse.
    private Reading choose(InputFile file, List<Reading> readings) {
        List<Predicate<Reading>> evidence = List.of(
                reading -> reading.skipped() > 0
                        && reading.mapping().size() > 1
                        && (reading.byName() || reading.objection() != null),
                reading -> reading.fitting() > 0,
                reading -> 2 * reading.fitting() > reading.data().size(),
                reading -> reading.data().stream()
                        .anyMatch(line -> matcher.parses(line, reading.mapping(), options.allNullMarkers())));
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
        if (undisputed || (oneField.isPresent() && best.stream().noneMatch(Reading::hasTrailingDelimiter))) {
            return oneField.orElse(first);
        }
        if (first.fitting() == 0) {
            throw Failure.wrongCall(
                    "%s: none of | , tab and ; cuts its first records into %d fields, one for each column. Name the delimiter with -t, or the columns with --columns."
                            .formatted(file.path(), first.mapping().size()));
        }
        throw Failure.wrongCall("%s: the delimiter could be %s. Name it with -t."
                .formatted(
                        file.path(),
                        best.stream()
                                .map(reading -> Notation.show(reading.dialect().fieldDelimiter()))
                                .collect(Collectors.joining(" or "))));
    }

    private @Nullable String doubtAbout(Reading reading, Sample sample) {
        Dialect dialect = reading.dialect();
        if (options.quote() == null && !dialect.hasQuote() && looksQuoted(dialect, sample)) {
            return "its first records look quoted. Add -s '\"' if they are, or -s '' if the quotes are data.";
        }
        if (options.nullMarkers() != null) {
            return null;
        }
        List<Sample.Field> text = new ArrayList<>();
        for (Sample.Line line : reading.data()) {
            if (line.fields().contains(new Sample.Field("\\N", false))) {
                return "it holds \\N. Add --null '\\N' if that means NULL, or --no-null if it is text.";
            }
            for (int field = 0;
                    field < Math.min(line.fields().size(), reading.mapping().size());
                    field++) {
                int column = reading.mapping().get(field);
                if (column != ColumnMatcher.NO_COLUMN
                        && matcher.columns().get(column).type().isText()) {
                    text.add(line.fields().get(field));
                }
            }
        }
        return !options.emptyIsNull()
                        && text.containsAll(List.of(new Sample.Field("", false), new Sample.Field("", true)))
                ? "it holds both bare and quoted empty text. Add -E if the bare ones mean NULL, or --no-null if both are empty text."
                : null;
    }

    private static boolean looksQuoted(Dialect dialect, Sample sample) {
        return Dialect.isUnambiguous(dialect.fieldDelimiter(), dialect.recordDelimiter(), USUAL_QUOTE)
                && sample
                        .lines(
                                new Dialect(dialect.fieldDelimiter(), dialect.recordDelimiter(), USUAL_QUOTE),
                                SAMPLED_RECORDS)
                        .stream()
                        .anyMatch(line ->
                                line.wellQuoted() && line.fields().stream().anyMatch(Sample.Field::quoted));
    }

    private Found found(InputFile file, Sample sample, Reading reading) {
        List<Integer> filled = reading.mapping().stream()
                .filter(column -> column != ColumnMatcher.NO_COLUMN)
                .sorted()
                .toList();
        Layout layout = new Layout(
                reading.dialect(),
                reading.mapping().stream().map(filled::indexOf).toList(),
                reading.hasTrailingDelimiter(),
                options.allNullMarkers());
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
}
