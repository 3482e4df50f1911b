package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.Provenance;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.ValueRules;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Works out how files of named values fit a table: JSON Lines, and the formats that are turned into it.
///
/// A column is loaded if any record of any file names it. The others take their defaults, and an upsert leaves them
/// alone.
final class KeyedRecogniser {
    private static final Dialect LINES = Dialect.ofLines(Dialect.ANY_LINE_END, UTF_8);
    private static final Pattern PREAMBLE = Pattern.compile("\uFEFF?(\\{\"jdwload\":\"records from \\w+\"}\r?\n)?");
    private static final Pattern WHOLE_DOCUMENT = Pattern.compile("\\s*(\\[\\s*[{\\]]|\\{[ \t]*[\r\n]\\s*\")");
    private static final int TOP_BYTES = 256;

    private final Formats formats;
    private final ReadOptions options;
    private final List<Column> table;
    private final FieldRules rules;

    /// The columns that a key may name.
    private final List<Column> open;

    private final ColumnNames openNames;
    private final Set<Column> named = ConcurrentHashMap.newKeySet();
    private volatile boolean hasRecords;

    KeyedRecogniser(Formats formats, ReadOptions options, List<Column> table, ValueRules valueRules) {
        this.formats = formats;
        this.options = options;
        this.table = table;
        ColumnMatcher matcher = new ColumnMatcher(table, options.rules(), valueRules);
        rules = matcher.rules();
        List<String> listed = options.mapping().columns();
        open = (listed.isEmpty()
                        ? table.stream()
                        : listed.stream().map(name -> table.get(matcher.names().require(name, "--columns"))))
                .filter(column -> !isConstant(column))
                .distinct()
                .toList();
        openNames = new ColumnNames(open);
        if (!listed.isEmpty()) {
            named.addAll(open);
        }
    }

    static boolean appliesTo(List<InputFile> files, Errands errands) {
        List<Boolean> keyed = errands.map(files, file -> file.decoding().provenance() != null);
        if (keyed.contains(true) && keyed.contains(false)) {
            throw Failure.wrongCall("%s is text, and %s is not. Load them one at a time, or give --format."
                    .formatted(
                            files.get(keyed.indexOf(false)).name(),
                            files.get(keyed.indexOf(true)).name()));
        }
        return keyed.contains(true);
    }

    List<Recogniser.Found> recognise(List<InputFile> files, Errands errands) {
        files.forEach(this::checkFlags);
        formats.aimAt(this::kindOf);
        List<Source> sources = errands.map(files, this::search);
        if (hasRecords && named.isEmpty()) {
            throw Failure.wrongCall("The input names none of the columns %s. Check -i and -T."
                    .formatted(String.join(", ", openColumnNames())));
        }
        // With no sound record to go by, any column will do.
        List<Column> loaded = table.stream()
                .filter(column -> isConstant(column) || (named.isEmpty() ? open : named).contains(column))
                .toList();
        return sources.stream()
                .map(source -> new Recogniser.Found(source.withLayout(layoutOf(source.file(), loaded)), loaded, true))
                .toList();
    }

    private Optional<ColumnType.Kind> kindOf(String name) {
        int column = openNames.indexOf(name);
        if (column != ColumnNames.NO_COLUMN) {
            return Optional.of(open.get(column).type().kind());
        }
        return formats.spec().ignoresExtra() ? Optional.empty() : Optional.of(ColumnType.Kind.TEXT);
    }

    /// Reads until every column has been named. Each row of Parquet names the same ones.
    private Source search(InputFile file) throws InterruptedException {
        Source source = new Source(file, layoutOf(file, open), preambleOf(file));
        boolean uniform = file.decoding().provenance() == Provenance.PARQUET;
        new KeySearch(source).run(options.maxRecordBytes(), (keys, first) -> {
            if (first) {
                checkAllKnown(file, keys);
            }
            keys.stream()
                    .map(openNames::indexOf)
                    .filter(column -> column != ColumnNames.NO_COLUMN)
                    .map(open::get)
                    .forEach(named::add);
            hasRecords = true;
            return !uniform && named.size() < open.size();
        });
        return source;
    }

    /// Later records with other names are rejects, but in the first they are more likely a wrong call.
    private void checkAllKnown(InputFile file, List<String> keys) {
        List<String> unknown = keys.stream()
                .filter(key -> openNames.indexOf(key) == ColumnNames.NO_COLUMN)
                .distinct()
                .toList();
        if (!unknown.isEmpty() && !formats.spec().ignoresExtra()) {
            throw stop(
                    file,
                    "no loaded column is named %s; they are %s. Add what is missing, or leave it out with --ignore-extra."
                            .formatted(String.join(" or ", unknown), String.join(", ", openColumnNames())));
        }
    }

    private Layout layoutOf(InputFile file, List<Column> loaded) {
        return new Layout(
                LINES,
                new RecordFormat.JsonLines(
                        requireNonNull(file.decoding().provenance()),
                        openColumnNames(),
                        formats.spec().ignoresExtra()),
                open.stream().map(loaded::indexOf).toList(),
                rules);
    }

    /// The heading of converted records is no line of the file that they came from.
    private static Source.Preamble preambleOf(InputFile file) {
        Provenance provenance = requireNonNull(file.decoding().provenance());
        if (file.decoding().converted()) {
            return new Source.Preamble(provenance.heading().getBytes(UTF_8), 0, 0);
        }
        try (InputStream stream = file.open(0)) {
            byte[] bytes = stream.readNBytes(TOP_BYTES);
            if (!Charsets.of(file.name(), bytes, UTF_8).equals(UTF_8)) {
                throw stop(file, "JSON Lines must be UTF-8. Save it so.");
            }
            String top = new String(bytes, UTF_8);
            String preamble =
                    PREAMBLE.matcher(top).results().findFirst().orElseThrow().group();
            if (WHOLE_DOCUMENT.matcher(top.substring(preamble.length())).lookingAt()) {
                throw stop(
                        file,
                        "it is JSON, but not with an object on each line. Make it so with jq -c, or for an array jq -c '.[]'.");
            }
            return new Source.Preamble(preamble.getBytes(UTF_8), preamble.endsWith("\n") ? 1 : 0, 0);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private void checkFlags(InputFile file) {
        Provenance provenance = requireNonNull(file.decoding().provenance());
        Syntax syntax = options.syntax();
        if (Stream.of(
                                syntax.fieldDelimiter(),
                                syntax.recordDelimiter(),
                                syntax.quote(),
                                options.mapping().headerLines())
                        .anyMatch(Objects::nonNull)
                || syntax.isFixedWidth()
                || !syntax.escape().equals(Escape.NONE)
                || !syntax.charset().equals(UTF_8)) {
            throw stop(
                    file,
                    "-t, -r, -s, -e, -w, -fh, --escape and --dialect do not apply to %s. Leave them out, or give --format text."
                            .formatted(provenance.title()));
        }
        if (provenance != Provenance.XML && rules.spelling().respellsNumbers()) {
            throw stop(
                    file,
                    "--decimal-comma and --thousands-separator would misread the numbers of %s. Leave them out."
                            .formatted(provenance.title()));
        }
    }

    private List<String> openColumnNames() {
        return open.stream().map(Column::name).toList();
    }

    private boolean isConstant(Column column) {
        return rules.constants().containsKey(column.name());
    }

    private static Failure stop(InputFile file, String reason) {
        return Failure.wrongCall(file.name() + ": " + reason);
    }
}
