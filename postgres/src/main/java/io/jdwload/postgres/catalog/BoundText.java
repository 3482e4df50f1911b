package io.jdwload.postgres.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads a partition's bound as the server prints it, such as `FOR VALUES FROM (1, 'a') TO (9, MAXVALUE)`.
final class BoundText {
    private static final Pattern TOKEN = Pattern.compile("'((?:[^']++|'')*+)'|[()]|[^\\s,()']+");

    /// A value, or with no quotes perhaps a keyword.
    record Item(String text, boolean quoted) {
        boolean is(String keyword) {
            return !quoted && text.equals(keyword);
        }
    }

    private BoundText() {}

    /// The items of each pair of parentheses.
    static List<List<Item>> lists(String bound) {
        List<List<Item>> lists = new ArrayList<>();
        List<Item> items = new ArrayList<>();
        Matcher token = TOKEN.matcher(bound);
        while (token.find()) {
            switch (token.group()) {
                case "(" -> items.clear();
                case ")" -> lists.add(List.copyOf(items));
                default ->
                    items.add(
                            token.group(1) == null
                                    ? new Item(token.group(), false)
                                    : new Item(token.group(1).replace("''", "'"), true));
            }
        }
        return lists;
    }
}
