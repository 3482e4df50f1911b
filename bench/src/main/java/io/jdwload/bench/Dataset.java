package io.jdwload.bench;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// TPC-H lineitem, or something made from its rows, which are lines of fields separated by `|`.
enum Dataset {
    ALL(_ -> (_, row) -> List.of(row)),
    NOTHING(_ -> (_, _) -> List.of()),
    FIRST_THOUSAND(_ -> (index, row) -> index < 1_000 ? List.of(row) : List.of()),
    FIRST_HALF(total -> (index, row) -> index < total / 2 ? List.of(row) : List.of()),
    /// Half of these rows have keys in [#FIRST_HALF], with other values.
    CHANGED_MIDDLE(total -> (index, row) -> inMiddle(index, total) ? List.of(changed(row)) : List.of()),
    /// What upserting [#CHANGED_MIDDLE] into [#FIRST_HALF] gives.
    MERGED(total -> (index, row) ->
            inMiddle(index, total) ? List.of(changed(row)) : index < total / 4 ? List.of(row) : List.of()),
    /// All rows, and after every hundredth one more whose key is not a number.
    WITH_UNCONVERTIBLE(_ -> (index, row) -> index % 100 == 99 ? List.of(row, "x" + row) : List.of(row)),
    /// All rows, and after every hundredth one more with the key of a row somewhere before it.
    WITH_DUPLICATE_KEYS(_ -> withDuplicateKeys()),

    /// With no spaces around the comments.
    TRIMMED(_ -> (_, row) -> List.of(withComment(row, String::strip))),

    /// CSV with every field in quotes.
    QUOTED(Shape.LINEITEM_CSV, _ -> (_, row) -> List.of('"' + row.replace("|", "\",\"") + '"')),

    /// CSV whose comments have a line break for every space.
    MULTI_LINE(
            Shape.LINEITEM_CSV,
            _ -> (_, row) -> List.of(withComment(row, text -> '"' + text.replace(' ', '\n') + '"')
                    .replace('|', ','))),

    /// Comments with characters of two and three bytes.
    NON_ASCII(_ -> (_, row) -> List.of(
            withComment(row, text -> text.replace('e', 'é').replace('a', 'я').replace('s', '表')))),

    /// A twelfth of the rows, each with 200 columns.
    WIDE(Shape.WIDE, _ -> (index, row) -> index % 12 == 0 ? List.of(wide(row)) : List.of()),

    /// Random timestamps, and floats with all their digits.
    READINGS(Shape.READINGS, _ -> readings());

    /// Gives the rows that stand for one row of the original.
    interface Rewrite {
        List<String> apply(long index, String row);
    }

    private interface Recipe {
        Rewrite forRowCount(long total);
    }

    @SuppressWarnings("ImmutableEnumChecker") // A recipe has no state; only the rewrites it makes do.
    private final Recipe recipe;

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
    private final Shape shape;

    Dataset(Recipe recipe) {
        this(Shape.LINEITEM, recipe);
    }

    Dataset(Shape shape, Recipe recipe) {
        this.shape = shape;
        this.recipe = recipe;
    }

    Shape shape() {
        return shape;
    }

    Rewrite rewrite(long totalRows) {
        return recipe.forRowCount(totalRows);
    }

    private static boolean inMiddle(long index, long total) {
        return index >= total / 4 && index < total * 3 / 4;
    }

    /// The same key with another comment. TPC-H's are at most 43 characters, in a column of 44.
    private static String changed(String row) {
        return row + "!";
    }

    private static String withComment(String row, UnaryOperator<String> change) {
        int comment = row.lastIndexOf('|') + 1;
        return row.substring(0, comment) + change.apply(row.substring(comment));
    }

    private static String wide(String row) {
        String[] fields = row.split("\\|", -1);
        String some = IntStream.of(0, 1, 2, 5, 6, 8, 10, 14)
                .mapToObj(field -> fields[field])
                .collect(Collectors.joining("|"));
        return String.join("|", Collections.nCopies(Shape.WIDE_REPEATS, some));
    }

    private static Rewrite readings() {
        Random random = new Random(1);
        LocalDateTime start = LocalDateTime.of(2024, 1, 1, 0, 0);
        return (_, _) -> {
            LocalDateTime time = start.plus(random.nextLong(Duration.ofDays(365).toNanos() / 1_000), ChronoUnit.MICROS);
            String stamp = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            return List.of(random.nextInt(100_000) + "|" + stamp + "+02:00|" + stamp + "|" + random.nextGaussian() + "|"
                    + random.nextDouble(1e6) + "|" + random.nextFloat());
        };
    }

    private static Rewrite withDuplicateKeys() {
        Random random = new Random(1);
        List<String> earlier = new ArrayList<>();
        return (index, row) -> {
            if (index % 100 != 99) {
                return List.of(row);
            }
            earlier.add(row);
            return List.of(row, changed(earlier.get(random.nextInt(earlier.size()))));
        };
    }
}
