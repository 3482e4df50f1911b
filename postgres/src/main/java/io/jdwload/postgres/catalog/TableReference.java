package io.jdwload.postgres.catalog;

import io.jdwload.core.Failure;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A table as the user named it: `[[database.]schema.]table`, where the schema may be empty.
public final class TableReference {
    private static final String NAME = "(\"(?:[^\"]|\"\")+\"|[^.\"]+)";
    private static final Pattern FORM = Pattern.compile("(?:(?:" + NAME + "\\.)?" + NAME + "?\\.)?" + NAME);

    /// One part, as SQL reads it and as it was typed. The two differ when it has capitals and no quotes.
    record Name(String folded, String exact) {
        private static Name of(String text) {
            if (text.startsWith("\"")) {
                String unquoted = text.substring(1, text.length() - 1).replace("\"\"", "\"");
                return new Name(unquoted, unquoted);
            }
            // PostgreSQL folds only ASCII letters.
            StringBuilder folded = new StringBuilder();
            text.chars()
                    .forEach(letter -> folded.append((char) (letter < 128 ? Character.toLowerCase(letter) : letter)));
            return new Name(folded.toString(), text);
        }
    }

    private final String text;
    private final @Nullable Name database;
    private final @Nullable Name schema;
    private final Name table;

    private TableReference(Matcher parts) {
        text = parts.group();
        database = parts.group(1) == null ? null : Name.of(parts.group(1));
        schema = parts.group(2) == null ? null : Name.of(parts.group(2));
        table = Name.of(parts.group(3));
    }

    public static TableReference parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw Failure.wrongCall("'" + text + "' is not a table's name. Write [[DATABASE.]SCHEMA.]TABLE, with double"
                    + " quotes around any part that has a dot or a quote in it.");
        }
        return new TableReference(parts);
    }

    public @Nullable String database() {
        return database == null ? null : database.folded();
    }

    /// The database as it was typed, if SQL would read another name there.
    public Optional<String> databaseAsTyped() {
        return database == null || database.exact().equals(database.folded())
                ? Optional.empty()
                : Optional.of(database.exact());
    }

    @Nullable
    Name schema() {
        return schema;
    }

    Name table() {
        return table;
    }

    @Override
    public String toString() {
        return text;
    }
}
