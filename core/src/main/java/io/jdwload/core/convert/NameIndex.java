package io.jdwload.core.convert;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/// Finds a name in a list, whatever its case and spacing unless only those tell two names apart.
public final class NameIndex {
    public static final int NONE = -1;

    private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_-]+");

    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byLooseName = new HashMap<>();

    public NameIndex(List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            byName.put(names.get(index), index);
            byLooseName.merge(loose(names.get(index)), index, (_, _) -> NONE);
        }
    }

    public int indexOf(String name) {
        return byName.getOrDefault(name, byLooseName.getOrDefault(loose(name), NONE));
    }

    private static String loose(String name) {
        return SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
