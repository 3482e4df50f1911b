package io.jdwload.postgres.write;

/// How several transactions can share the writing of one table, neither waiting for each other nor changing the
/// result.
public final class Sharing {
    private Sharing() {}

    /// Whether rows can be shared out in any way at all.
    public static boolean isFree(TableTraits table) {
        return table.allowsParallelWriters() && table.uniqueIndexes().isEmpty();
    }

    /// Whether rows can be shared out by their value in `column`, because only rows that agree in it can conflict.
    public static boolean isExactBy(TableTraits table, String column) {
        return table.allowsParallelWriters()
                && table.uniqueIndexes().stream()
                        .allMatch(index -> index.plainColumns().contains(column));
    }
}
