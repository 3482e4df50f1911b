package io.jdwload.sources;

import io.jdwload.core.table.ColumnType;
import io.jdwload.core.text.Dialect;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// What a file's first records can show that only a flag can settle.
final class Doubts {
    private static final Pattern LINE_END = Pattern.compile("[\r\n]");
    private static final Pattern AMOUNT_WITH_COMMA = Pattern.compile("[-+\\p{Sc}\\s\\d.]*\\d,\\d+[\\p{Sc}\\s]*");

    private final ReadOptions options;
    private final ColumnMatcher matcher;

    Doubts(ReadOptions options, ColumnMatcher matcher) {
        this.options = options;
        this.matcher = matcher;
    }

    /// The first doubt, with the flags that settle it.
    Optional<String> about(Reading reading, Sample sample) {
        return aboutConstants(reading)
                .or(() -> aboutShellDamage(reading))
                .or(() -> aboutRecordEnds(reading, sample))
                .or(() -> aboutSkippedQuotes(reading))
                .or(() -> aboutServerParsedNumbers(reading))
                .or(() -> aboutQuotes(reading.dialect(), sample))
                .or(() -> options.rules().trims() ? aboutSpacedQuotes(reading) : aboutSpacedHeader(reading))
                .or(() -> aboutNull(reading));
    }

    private Optional<String> aboutConstants(Reading reading) {
        return reading.mapping().stream()
                .filter(matcher::isConstant)
                .findFirst()
                .map(column ->
                        "both a field and --set fill \"%s\". Leave out --set, or skip the field with - in --columns."
                                .formatted(matcher.columns().get(column).name()));
    }

    /// A shell ends a command at the line feed of an unquoted CR LF, and drops the backslash of an unquoted `\N`.
    private Optional<String> aboutShellDamage(Reading reading) {
        if (reading.dialect().recordDelimiter().equals("\r")
                && reading.lines().stream()
                        .skip(1)
                        .anyMatch(line -> line.fields().getFirst().text().startsWith("\n"))) {
            return Optional.of("its records end in CR LF, and -r is only CR. Write -r '\\r\\n'.");
        }
        List<String> markers = options.rules().nullMarkers();
        return markers.contains("N")
                        && !markers.contains("\\N")
                        && reading.data().stream()
                                .anyMatch(line -> line.fields().contains(new Sample.Field("\\N", false)))
                ? Optional.of("it holds \\N, and --null is N. Write --null '\\N', with the quotes.")
                : Optional.empty();
    }

    /// A wrong `-r` would leave half of each line end in the last field, or make one record of the whole file.
    private static Optional<String> aboutRecordEnds(Reading reading, Sample sample) {
        String delimiter = reading.dialect().recordDelimiter();
        String text = delimiter.isEmpty() ? "" : new String(sample.bytes(), sample.charset());
        if (delimiter.equals("\n")
                && text.contains("\r\n")
                && !text.replace("\r\n", "").contains("\n")) {
            return Optional.of("its lines end in CR LF, and -r is only LF. Leave out -r.");
        }
        return !text.contains(delimiter) && reading.lines().stream().anyMatch(Doubts::hasBareLineEnd)
                ? Optional.of("it has line ends, but " + Notation.show(delimiter)
                        + " ends none of its first records. Correct -r, or leave it out.")
                : Optional.empty();
    }

    private static Optional<String> aboutSkippedQuotes(Reading reading) {
        return reading.lines().stream()
                .limit(reading.skipped())
                .filter(line -> !line.wellQuoted() && hasBareLineEnd(line))
                .findFirst()
                .map(
                        _ ->
                                "a quote in a skipped line runs on into the lines below it. Close it, or turn quoting off with -s ''.");
    }

    /// To `money`, `1,50` is a hundred and fifty.
    private Optional<String> aboutServerParsedNumbers(Reading reading) {
        if (!options.rules().spelling().decimalComma()) {
            return Optional.empty();
        }
        for (Sample.Line line : reading.data()) {
            for (int field = 0;
                    field < Math.min(line.fields().size(), reading.mapping().size());
                    field++) {
                int column = reading.mapping().get(field);
                if (column != ColumnNames.NO_COLUMN
                        && matcher.columns().get(column).type().kind() == ColumnType.Kind.OTHER
                        && AMOUNT_WITH_COMMA
                                .matcher(line.fields().get(field).text())
                                .matches()) {
                    return Optional.of(
                            "the server parses \"%s\", and knows nothing of --decimal-comma. Write its values with a point, or make it numeric."
                                    .formatted(matcher.columns().get(column).name()));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean hasBareLineEnd(Sample.Line line) {
        return line.fields().stream()
                .anyMatch(field ->
                        !field.quoted() && LINE_END.matcher(field.text()).find());
    }

    private Optional<String> aboutQuotes(Dialect dialect, Sample sample) {
        if (options.syntax().quote() != null
                || options.syntax().isFixedWidth()
                || dialect.hasQuote()
                || !Dialect.isUnambiguous(
                        dialect.fieldDelimiter(), dialect.recordDelimiter(), Syntax.USUAL_QUOTE, dialect.escape())) {
            return Optional.empty();
        }
        Dialect quoting = new Dialect(
                dialect.fieldDelimiter(),
                dialect.recordDelimiter(),
                Syntax.USUAL_QUOTE,
                dialect.escape(),
                dialect.charset());
        return sample.lines(quoting, Sample.RECORDS).stream()
                .filter(line -> line.wellQuoted() && line.fields().stream().anyMatch(Sample.Field::quoted))
                .findFirst()
                .map(_ -> "its first records look quoted. Add -s '\"' if they are, or -s '' if the quotes are data.");
    }

    /// Only a header shows that a space after each delimiter belongs to no value.
    private Optional<String> aboutSpacedHeader(Reading reading) {
        boolean spaced = reading.byName()
                && reading.mapping().size() > 1
                && options.mapping().headerLines() == null
                && reading
                        .lines()
                        .get(reading.skipped() - 1)
                        .fields()
                        .subList(1, reading.mapping().size())
                        .stream()
                        .allMatch(field -> field.isBareAndStartsWith(" "));
        return spaced
                ? Optional.of(
                        "its header has a space after each delimiter. Add -c to trim the values, or -fh %d --header if their spaces are data."
                                .formatted(reading.skipped()))
                : Optional.empty();
    }

    /// Trimming would leave the quotes in the value.
    private Optional<String> aboutSpacedQuotes(Reading reading) {
        boolean spaced = options.syntax().quote() == null
                && reading.dialect().hasQuote()
                && reading.data().stream()
                        .flatMap(line -> line.fields().stream())
                        .anyMatch(field -> field.isBareAndStartsWith(" " + Syntax.USUAL_QUOTE));
        return spaced
                ? Optional.of(
                        "a quote follows a space, where it is data. Write -t %s -s '\"' if it encloses a field, or just -s '\"' if not."
                                .formatted(Notation.show(reading.dialect().fieldDelimiter() + " ")))
                : Optional.empty();
    }

    private Optional<String> aboutNull(Reading reading) {
        if (options.saysWhatIsNull()) {
            return Optional.empty();
        }
        Set<Sample.Field> emptyText = new HashSet<>();
        for (Sample.Line line : reading.data()) {
            if (line.fields().contains(new Sample.Field("\\N", false))) {
                return Optional.of(
                        "it holds \\N. Add --dialect postgres if COPY wrote it as text, --null '\\N' if that just means NULL, or --no-null if it is text.");
            }
            for (int field = 0;
                    field < Math.min(line.fields().size(), reading.mapping().size());
                    field++) {
                if (line.fields().get(field).text().isEmpty()
                        && matcher.isText(reading.mapping().get(field))) {
                    emptyText.add(line.fields().get(field));
                }
            }
        }
        return !options.rules().nullMarkers().contains("")
                        && emptyText.containsAll(List.of(new Sample.Field("", false), new Sample.Field("", true)))
                ? Optional.of(
                        "it holds both bare and quoted empty text. Add -E if the bare ones mean NULL, or --no-null if both are empty text.")
                : Optional.empty();
    }
}
