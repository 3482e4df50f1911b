package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// The text formats of databases, which need more than a delimiter and a quote to describe them. Neither has quotes.
public enum NamedDialect {
    /// The text format of COPY, which `pg_dump` writes too.
    POSTGRES("\t", Escape.Style.COPY, "\\N"),
    /// The `.unl` files of UNLOAD and `dbexport`.
    INFORMIX("|", Escape.Style.INFORMIX, "");

    private final String fieldDelimiter;
    private final Escape.Style escapeStyle;
    private final String nullMarker;

    NamedDialect(String fieldDelimiter, Escape.Style escapeStyle, String nullMarker) {
        this.fieldDelimiter = fieldDelimiter;
        this.escapeStyle = escapeStyle;
        this.nullMarker = nullMarker;
    }

    /// `given` with this dialect's quoting and escapes, and its choices wherever `given` makes none.
    public ReadOptions applyTo(ReadOptions given) {
        Syntax syntax = given.syntax();
        FieldRules rules = given.rules();
        Spelling spelling = rules.spelling();
        return new ReadOptions(
                new Syntax(
                        syntax.charset(),
                        requireNonNullElse(syntax.fieldDelimiter(), fieldDelimiter),
                        syntax.recordDelimiter(),
                        Dialect.NO_QUOTE,
                        new Escape("\\", escapeStyle),
                        List.of(),
                        requireNonNullElse(syntax.emptyRows(), RecordFormat.EmptyRows.LOAD)),
                given.mapping(),
                new FieldRules(
                        Stream.concat(Stream.of(nullMarker), rules.nullMarkers().stream())
                                .toList(),
                        rules.trims(),
                        new Spelling(
                                spelling.dateOrder(),
                                spelling.decimalComma(),
                                spelling.thousandsSeparator(),
                                this == INFORMIX),
                        rules.dateOrders(),
                        rules.constants()),
                true,
                given.maxRecordBytes());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
