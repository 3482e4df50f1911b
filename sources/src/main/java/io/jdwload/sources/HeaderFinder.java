package io.jdwload.sources;

import static io.jdwload.sources.ColumnNames.NO_COLUMN;

import io.jdwload.core.Failure;
import io.jdwload.core.text.Dialect;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/// Finds where a file's data begins, and which column each field fills.
final class HeaderFinder {
    private static final int MOST_TITLES = 20;

    private final ReadOptions.Mapping options;
    private final ColumnMatcher matcher;

    /// The mapping of a file without a header.
    private final List<Integer> byPosition;

    HeaderFinder(ReadOptions reading, ColumnMatcher matcher) {
        this.options = reading.mapping();
        this.matcher = matcher;
        String flag = reading.syntax().isFixedWidth() ? "-w" : "--columns";
        byPosition = options.columns().isEmpty()
                ? IntStream.range(0, matcher.columns().size())
                        .filter(column -> !matcher.isConstant(column))
                        .boxed()
                        .toList()
                : options.columns().stream()
                        .map(name -> name.strip().equals("-")
                                ? NO_COLUMN
                                : matcher.names().require(name, flag))
                        .toList();
        if (byPosition.isEmpty()) {
            throw Failure.wrongCall("No column is left for the input to fill. Check -T and --set.");
        }
        if (matched(byPosition) == 0
                || matched(byPosition) + Collections.frequency(byPosition, NO_COLUMN) < byPosition.size()) {
            throw Failure.wrongCall(flag + " must name at least one column, and none twice.");
        }
    }

    /// Whether a first line of `sep=;` cannot be data.
    boolean heedsDeclaration() {
        return byPosition.size() > 1 && !Objects.equals(options.headerLines(), 0);
    }

    /// @param declared whether the first line names the delimiter
    Reading read(Dialect dialect, List<Sample.Line> lines, boolean declared) {
        Integer headerLines = options.headerLines();
        return headerLines == null
                ? search(dialect, lines, Math.min(declared ? 1 : 0, lines.size()))
                : skip(dialect, lines, Math.min(headerLines, lines.size()));
    }

    private Reading skip(Dialect dialect, List<Sample.Line> lines, int count) {
        List<Integer> named = count == 0 ? List.of() : matcher.named(lines.get(count - 1));
        Reading positional = new Reading(dialect, lines, count, byPosition, false, null);
        if (count == 0) {
            return positional;
        }
        if (options.needsHeader()) {
            return isHeader(named)
                    ? new Reading(dialect, lines, count, named, true, null)
                    : positional.objecting(mismatch(lines.get(count - 1), named));
        }
        if (options.columns().isEmpty()
                && lines.stream()
                        .limit(count)
                        .map(matcher::named)
                        .anyMatch(names -> looksLikeHeader(names) && !agreesWithPositions(names))) {
            return positional.objecting(
                    "the header names the columns in another order than the table, and -fh loads by position."
                            + " Add --header to map by name, or give the order with --columns.");
        }
        return count < lines.size() && byPosition.size() > 1 && isHeaderAt(lines, count)
                ? positional.objecting("the header comes after the lines that -fh skips. Use -fh %d, or leave it out."
                        .formatted(count + 1))
                : positional;
    }

    private Reading search(Dialect dialect, List<Sample.Line> lines, int first) {
        int top = Math.min(lines.size(), MOST_TITLES + 1);
        for (int index = first; index < top; index++) {
            if (isHeaderAt(lines, index)) {
                return underHeader(dialect, lines, first, index);
            }
        }
        for (int index = first; index < top; index++) {
            Sample.Line line = lines.get(index);
            List<Integer> named = matcher.named(line);
            boolean data = isData(line, byPosition);
            if (looksLikeHeader(named) && !(data && matcher.hasTypedField(byPosition))) {
                return new Reading(dialect, lines, index + 1, named, false, mismatch(line, named));
            }
            // A spreadsheet fills out its titles with empty fields, and so they can pass for data.
            if (data && line.fields().stream().skip(1).anyMatch(field -> !field.isBareEmpty())) {
                break;
            }
        }
        Reading headless = new Reading(dialect, lines, first, byPosition, false, null);
        return options.needsHeader() && !lines.isEmpty()
                ? headless.objecting(
                        "no line near the top names the table's columns. Add a header, or leave out --header.")
                : headless;
    }

    private Reading underHeader(Dialect dialect, List<Sample.Line> lines, int first, int header) {
        boolean byName = options.columns().isEmpty();
        List<Integer> mapping = byName ? matcher.named(lines.get(header)) : byPosition;
        Reading reading = new Reading(dialect, lines, header + 1, mapping, byName, null);
        return lines.subList(first, header).stream().anyMatch(line -> isData(line, mapping) || isData(line, byPosition))
                ? reading.objecting(
                        "a line above the header could be data. Add -fh %d%s if they are all titles, or -fh 0 if there is no header."
                                .formatted(header + 1, byName ? " --header" : ""))
                : reading;
    }

    private boolean isHeaderAt(List<Sample.Line> lines, int index) {
        List<Integer> named = matcher.named(lines.get(index));
        return options.columns().isEmpty()
                ? isHeader(named) && heads(lines, index, named)
                : isHeaderOfRequestedColumns(named);
    }

    private boolean isData(Sample.Line line, List<Integer> mapping) {
        boolean blank = line.fields().stream().allMatch(field -> field.text().isBlank());
        return !(blank && mapping.size() > 1) && matcher.parses(line, mapping);
    }

    /// A lone name may as well be a title, unless single fields follow it.
    private boolean heads(List<Sample.Line> lines, int index, List<Integer> named) {
        return named.size() > 1
                || byPosition.size() == 1
                || lines.stream().skip(index).allMatch(line -> line.fields().size() == 1);
    }

    private boolean isHeaderOfRequestedColumns(List<Integer> named) {
        return named.size() == byPosition.size()
                && IntStream.range(0, named.size())
                        .allMatch(field -> byPosition.get(field) == NO_COLUMN
                                || byPosition.get(field).equals(named.get(field)));
    }

    private boolean agreesWithPositions(List<Integer> named) {
        return IntStream.range(0, named.size())
                .allMatch(field -> named.get(field) == NO_COLUMN || named.get(field) == field);
    }

    private static boolean isHeader(List<Integer> named) {
        return matched(named) == named.size();
    }

    private static boolean looksLikeHeader(List<Integer> named) {
        long names = named.stream().filter(column -> column != NO_COLUMN).count();
        boolean anyInItsPlace = IntStream.range(0, named.size()).anyMatch(field -> named.get(field) == field);
        return named.size() > 1 && (2 * names >= named.size() || matched(named) > 2 || anyInItsPlace);
    }

    private static long matched(List<Integer> mapping) {
        return mapping.stream().filter(column -> column != NO_COLUMN).distinct().count();
    }

    private String mismatch(Sample.Line header, List<Integer> named) {
        int odd = IntStream.range(0, named.size())
                .filter(field -> named.get(field) == NO_COLUMN || named.indexOf(named.get(field)) < field)
                .findFirst()
                .orElse(-1);
        if (odd < 0) {
            return "the header does not name the columns as --columns does. Correct the list, or add -fh 1 to skip the header.";
        }
        return "the header's field \"%s\" %s. Correct it, or load by position with -fh 1 and --columns (- skips a field). If the line is data, add -fh 0."
                .formatted(
                        header.fields().get(odd).text(),
                        named.get(odd) == NO_COLUMN ? "is not a column of the table" : "is repeated");
    }
}
