package io.jdwload.sources;

import io.jdwload.core.text.Dialect;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The first lines of a file under one dialect, as a table that has no columns yet to be compared with.
///
/// @param first the index of the first line that the user has not said to skip
/// @param width how many fields most of the lines from there have
record Grid(Dialect dialect, List<Sample.Line> lines, int first, int width) {
    /// A number, a date, a time, a truth value or a UUID, however it is spelt.
    private static final Pattern VALUE = Pattern.compile(
            "(?i)true|false|[\\da-f-]{36}|(?=.{1,64}$)(?=.*\\d)(?:\\P{L}|(?<=\\d)[TEZ]| [AP]M| UTC|(?<=\\d[- ])[a-z]{3}(?=[- ]\\d))+");

    private static final Pattern NO_VALUE = Pattern.compile("(?i)|\\P{Alnum}|\\\\N|n/?a|nan|null|nil|none");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    enum Role {
        HEADER,
        DATA,
        EITHER
    }

    static Grid of(Dialect dialect, List<Sample.Line> lines, int skipped) {
        int first = Math.min(skipped, lines.size());
        Map<Integer, Long> counts = lines.stream()
                .skip(first)
                .filter(line -> !line.empty() && line.wellQuoted())
                .collect(Collectors.groupingBy(line -> line.fields().size(), Collectors.counting()));
        int width = counts.keySet().stream()
                .max(Comparator.<Integer, Long>comparing(counts::get).thenComparing(Comparator.naturalOrder()))
                .orElse(first == 0 ? 0 : lines.get(first - 1).fields().size());
        return new Grid(dialect, lines, first, width);
    }

    /// The indexes of the lines that are not empty.
    IntStream filled() {
        return IntStream.range(first, lines.size())
                .filter(index -> !lines.get(index).empty());
    }

    /// The indexes of those that have the width. A header may lack the delimiter that ends each record.
    IntStream rows() {
        return filled().filter(this::fits);
    }

    boolean fits(int index) {
        Sample.Line line = lines.get(index);
        return line.wellQuoted()
                && (line.fields().size() == width
                        || (line.fields().size() == width - 1
                                && index + 1 < lines.size()
                                && below(index).allMatch(row -> row.hasTrailingDelimiter(width - 1))
                                && lines.get(index + 1).hasTrailingDelimiter(width - 1)));
    }

    /// The first row, or the first after a spreadsheet's titles, which it fills out with empty fields.
    OptionalInt top() {
        OptionalInt full = rows().filter(
                        index -> lines.get(index).fields().stream().skip(1).anyMatch(field -> !field.isBareEmpty()))
                .findFirst();
        return full.isPresent() && roleOf(full.getAsInt()) != Role.DATA ? full : rows().findFirst();
    }

    /// A header has words above columns of values, and data has values there too. Above text, a line can be either.
    Role roleOf(int index) {
        List<String> texts = textsOf(index);
        List<String> values = texts.stream().filter(Grid::isValue).toList();
        boolean words = IntStream.range(0, texts.size())
                .anyMatch(field -> isWordAbove(
                        texts.get(field),
                        below(index).map(row -> textOf(row, field)).toList()));
        if (values.isEmpty()) {
            return words ? Role.HEADER : Role.EITHER;
        }
        boolean years = values.size() > 1 && values.stream().allMatch(YEAR.asMatchPredicate());
        return words || years ? Role.EITHER : Role.DATA;
    }

    List<String> textsOf(int index) {
        return lines.get(index).fields().stream()
                .map(field -> field.text().strip())
                .toList();
    }

    private Stream<Sample.Line> below(int index) {
        return lines.stream()
                .skip(index + 1L)
                .filter(line -> !line.empty() && line.fields().size() == width);
    }

    /// One field in ten may be a slip without making its column text.
    private static boolean isWordAbove(String text, List<String> column) {
        List<String> filled =
                column.stream().filter(NO_VALUE.asMatchPredicate().negate()).toList();
        return !isValue(text)
                && !NO_VALUE.matcher(text).matches()
                && !column.contains(text)
                && 10 * filled.stream().filter(Grid::isValue).count() > 9L * filled.size();
    }

    private static boolean isValue(String text) {
        return VALUE.matcher(text).matches();
    }

    private static String textOf(Sample.Line line, int field) {
        return line.fields().get(field).text().strip();
    }
}
