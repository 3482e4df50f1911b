package io.jdwload.core.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Makes the names of a new table's columns from a header. A name keeps its case and its every sign, where it can.
public final class NewNames {
    /// PostgreSQL cuts longer identifiers short.
    private static final int LONGEST_BYTES = 63;
    private static final List<String> SYSTEM_COLUMNS = List.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF]+");

    private NewNames() {}

    /// A distinct, valid name for each field. An empty one becomes `column_3`, and a second `id` becomes `id_2`.
    public static List<String> from(List<String> header) {
        List<String> wanted = IntStream.range(0, header.size())
                .mapToObj(field -> wantedFor(header.get(field), field))
                .toList();
        Set<String> taken = new HashSet<>(SYSTEM_COLUMNS);
        List<String> names = new ArrayList<>();
        for (String own : wanted) {
            String name = own;
            // A made-up name gives way to a later field's own.
            for (int copy = 2; taken.contains(name) || (!name.equals(own) && wanted.contains(name)); copy++) {
                name = fit(own, "_" + copy);
            }
            taken.add(name);
            names.add(name);
        }
        return names;
    }

    /// Whether the first columns of a table have the very names that a header gives.
    public static boolean cameFrom(List<Column> columns, List<String> header) {
        return header.size() <= columns.size()
                && !header.stream().allMatch(String::isBlank)
                && mayHaveGiven(header.getFirst(), columns.getFirst().name())
                && from(header)
                        .equals(columns.stream()
                                .limit(header.size())
                                .map(Column::name)
                                .toList());
    }

    /// Most lines fail on their first character, which is quickly seen.
    private static boolean mayHaveGiven(String text, String name) {
        return text.isEmpty() || !Character.isLetterOrDigit(text.charAt(0)) || name.indexOf(text.charAt(0)) == 0;
    }

    /// As many of a name's characters as leave room in an identifier for an ASCII suffix, and that suffix.
    public static String fit(String name, String suffix) {
        CharBuffer characters = CharBuffer.wrap(name);
        UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(LONGEST_BYTES - suffix.length()), true);
        return name.substring(0, characters.position()) + suffix;
    }

    private static String wantedFor(String text, int field) {
        String name = fit(UNSEEN.matcher(text).replaceAll(" ").strip(), "");
        return name.isEmpty() ? "column_" + (field + 1) : name;
    }
}
