package io.jdwload.core;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Measures how far a name is from one that exists.
public final class Typos {
    private static final int MOST_TYPOS = 2;

    private Typos() {}

    /// The candidates whose names `typed` is most likely a slip for, in their order; none if it is far from all.
    public static <T> List<T> nearest(String typed, List<T> candidates, Function<T, String> nameOf) {
        for (int typos = 0; typos <= Math.min(MOST_TYPOS, typed.length() / 2); typos++) {
            int wanted = typos;
            List<T> found = candidates.stream()
                    .filter(candidate -> between(typed, nameOf.apply(candidate)) == wanted)
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /// The Levenshtein distance, ignoring case.
    private static int between(String left, String right) {
        int[] previous = IntStream.rangeClosed(0, right.length()).toArray();
        for (int row = 0; row < left.length(); row++) {
            int[] current = new int[previous.length];
            current[0] = row + 1;
            for (int column = 0; column < right.length(); column++) {
                int replacing = previous[column] + (left.regionMatches(true, row, right, column, 1) ? 0 : 1);
                current[column + 1] = Math.min(replacing, 1 + Math.min(current[column], previous[column + 1]));
            }
            previous = current;
        }
        return previous[right.length()];
    }
}
