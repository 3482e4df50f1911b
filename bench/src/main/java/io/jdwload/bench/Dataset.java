package io.jdwload.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/// TPC-H lineitem, or a variation of it. Each row is a line of fields separated by `|`.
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
    WITH_DUPLICATE_KEYS(_ -> withDuplicateKeys());

    /// Gives the rows that stand for one row of the original.
    interface Rewrite {
        List<String> apply(long index, String row);
    }

    private interface Recipe {
        Rewrite forRowCount(long total);
    }

    @SuppressWarnings("ImmutableEnumChecker") // A recipe has no state; only the rewrites it makes do.
    private final Recipe recipe;

    Dataset(Recipe recipe) {
        this.recipe = recipe;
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
