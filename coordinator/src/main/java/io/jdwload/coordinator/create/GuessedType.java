package io.jdwload.coordinator.create;

import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.value.Spelling;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The types that a new column can have instead of text, in order of preference.
///
/// PostgreSQL reads far more than these shapes, but with a loss: `007` and `+44` as numbers, `F` as false, a
/// timestamp as its date, a seventh decimal of a second as nothing. A value must have the shape and also convert.
enum GuessedType {
    BOOLEAN(Kind.BOOL),
    BIGINT(Kind.INT8),
    NUMERIC(Kind.NUMERIC),
    DATE(Kind.DATE),
    TIMESTAMP(Kind.TIMESTAMP),
    TIMESTAMPTZ(Kind.TIMESTAMPTZ),
    TIME(Kind.TIME),
    UUID(Kind.UUID);

    private static final String SECONDS = ":[0-5]\\d(?:\\.\\d{1,6}0*)?";
    private static final String HOUR_AND_MINUTE = "(?:[01]?\\d|2[0-3]):[0-5]\\d";
    private static final String CLOCK = "[ T]" + HOUR_AND_MINUTE + "(?:" + SECONDS + ")?(?: ?[AaPp][Mm])?";
    private static final String OFFSET = "(?:Z| UTC| ?[+-]\\d\\d(?::?\\d\\d)?)";

    private final Kind kind;

    GuessedType(Kind kind) {
        this.kind = kind;
    }

    Column column(String name) {
        return new Column(name, ColumnType.of(kind), false);
    }

    String sql() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The spellings that this type keeps whole, as a pattern over UTF-8 bytes.
    Pattern shape(Spelling spelling) {
        return Pattern.compile(
                switch (this) {
                    case BOOLEAN -> "(?i)true|false";
                    case BIGINT -> "(?!-0$)-?" + whole(spelling);
                    case NUMERIC -> decimal(spelling);
                    case DATE -> date(spelling);
                    case TIMESTAMP -> date(spelling) + "(?:" + CLOCK + ")?";
                    case TIMESTAMPTZ -> date(spelling) + CLOCK + OFFSET;
                    // Without seconds it may as well be a score or a ratio.
                    case TIME -> HOUR_AND_MINUTE + SECONDS;
                    case UUID -> "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
                });
    }

    /// More than eighteen digits are a code sooner than an amount.
    private static String whole(Spelling spelling) {
        String separator = spelling.thousandsSeparator();
        String grouped = "|[1-9]\\d{0,2}(?:(?:" + Pattern.quote(separator) + "|\\P{ASCII}{2,3})\\d{3}){1,5}";
        return "(?:0|[1-9]\\d{0,17}" + (separator.isEmpty() ? "" : grouped) + ")";
    }

    /// An exponent needs a fraction or a sign, since `12E4` may be a code.
    private static String decimal(Spelling spelling) {
        String fraction = (spelling.decimalComma() ? "," : "\\.") + "\\d+";
        return "(?!-0$)-?(?:%1$s(?:[Ee][+-]\\d{1,3})?|%1$s?%2$s(?:[Ee][+-]?\\d{1,3})?)"
                .formatted(whole(spelling), fraction);
    }

    /// The year has four digits, as no flag says a century. Unless an order is stated, `2024.1.5` may be a version.
    private static String date(Spelling spelling) {
        String mark = spelling.dateOrder() == null ? "[-/]" : "[-/.]";
        return Stream.of("Y_N_N", "N_N_Y", "N_Y_N", "N[- ]W[- ]Y", "W N, Y")
                .collect(Collectors.joining("|", "(?:", ")"))
                .replace("_", mark)
                .replace("Y", "\\d{4}")
                .replace("N", "\\d\\d?")
                .replace("W", "[A-Za-z]{3,9}");
    }
}
