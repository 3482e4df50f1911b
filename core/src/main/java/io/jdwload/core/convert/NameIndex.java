package io.jdwload.core.convert;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Finds a name in a list, whatever its case and spacing unless only those tell two names apart.
public final class NameIndex {
    public static final int NONE = -1;

    private static final String SPACING = "_-\t\n\u000B\f\r";

    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byLooseName = new HashMap<>();
    private final int longestLooseName;

    public NameIndex(List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            byName.put(names.get(index), index);
            byLooseName.merge(loose(names.get(index), Integer.MAX_VALUE), index, (_, _) -> NONE);
        }
        longestLooseName =
                byLooseName.keySet().stream().mapToInt(String::length).max().orElse(0);
    }

    public int indexOf(String name) {
        return byName.getOrDefault(name, byLooseName.getOrDefault(loose(name, longestLooseName), NONE));
    }

    /// Stops beyond `longest` characters, since the search for a header asks about whole lines of data.
    private static String loose(String name, int longest) {
        StringBuilder loose = new StringBuilder();
        for (int at = 0; at < name.length() && loose.length() <= longest; at++) {
            char next = name.charAt(at);
            if (!Character.isSpaceChar(next) && SPACING.indexOf(next) < 0) {
                loose.append(next);
            }
        }
        return loose.toString().toLowerCase(Locale.ROOT);
    }
}
