package io.jdwload.sources;

import io.jdwload.core.text.Dialect;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// What a file's first records can show that only a flag can settle.
final class Doubts {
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
                .or(() -> aboutQuotes(reading.dialect(), sample))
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

    private Optional<String> aboutNull(Reading reading) {
        if (options.saysWhatIsNull()) {
            return Optional.empty();
        }
        Set<Sample.Field> text = new HashSet<>();
        for (Sample.Line line : reading.data()) {
            if (line.fields().contains(new Sample.Field("\\N", false))) {
                return Optional.of(
                        "it holds \\N. Add --dialect postgres if COPY wrote it as text, --null '\\N' if that just means NULL, or --no-null if it is text.");
            }
            IntStream.range(0, Math.min(line.fields().size(), reading.mapping().size()))
                    .filter(field -> matcher.isText(reading.mapping().get(field)))
                    .forEach(field -> text.add(line.fields().get(field)));
        }
        return !options.rules().nullMarkers().contains("")
                        && text.containsAll(List.of(new Sample.Field("", false), new Sample.Field("", true)))
                ? Optional.of(
                        "it holds both bare and quoted empty text. Add -E if the bare ones mean NULL, or --no-null if both are empty text.")
                : Optional.empty();
    }
}
