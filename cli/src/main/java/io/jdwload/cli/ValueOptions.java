package io.jdwload.cli;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.value.DateOrder;
import io.jdwload.core.value.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// How the fields of the input are read as values.
final class ValueOptions {
    @Option(
            names = {"-E", "--emptyStringAsNull"},
            description = "An unquoted empty field is NULL in text columns too.")
    private boolean emptyIsNull;

    @Option(names = "--null", paramLabel = "TEXT", description = "An unquoted field that means NULL, such as \\N.")
    private List<String> nullMarkers = new ArrayList<>();

    @Option(names = "--no-null", description = "No text means NULL: \\N and empty text fields are what they are.")
    private boolean noNull;

    @Option(
            names = {"-c", "--trim"},
            description = "Drop the blanks at both ends of each field.")
    private boolean trims;

    @Option(
            names = {"-D", "--date-order"},
            paramLabel = "ORDER",
            description = "ymd, dmy, mdy, ydm, myd or dym, or a pattern such as dd/MM/yyyy.")
    private @Nullable String dateOrder;

    @Option(
            names = {"-dt", "--date-orders"},
            paramLabel = "FILE",
            description = "A file of column=order lines, for columns whose order differs.")
    private @Nullable Path dateOrders;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of timestamps without an offset. Default: the control server's.")
    private @Nullable String timeZone;

    @Option(names = "--decimal-comma", description = "Numbers are written as 1,5 and not as 1.5.")
    private boolean decimalComma;

    @Option(
            names = "--thousands-separator",
            paramLabel = "CHAR",
            description = "What stands between groups of three digits, such as , or . or ' '.")
    private String thousandsSeparator = "";

    @Option(names = "--set", paramLabel = "COLUMN=VALUE", description = "A value for a column that the files lack.")
    private List<String> constants = new ArrayList<>();

    @Nullable
    String timeZone() {
        return timeZone;
    }

    boolean saysWhatIsNull() {
        return noNull || !nullMarkers.isEmpty();
    }

    FieldRules rules() {
        if (noNull && !nullMarkers.isEmpty()) {
            throw Failure.wrongCall("--null and --no-null contradict each other. Leave out one.");
        }
        Map<String, DateOrder> orders = new HashMap<>();
        if (dateOrders != null) {
            ColumnSetting.byColumn(ColumnSetting.read(dateOrders, "-dt"), "-dt")
                    .forEach((column, order) -> orders.put(column, dateOrder(order, "-dt " + column + "=")));
        }
        return new FieldRules(
                Stream.concat(nullMarkers.stream(), emptyIsNull ? Stream.of("") : Stream.empty())
                        .toList(),
                trims,
                new Spelling(
                        dateOrder == null ? null : dateOrder(dateOrder, "-D "),
                        decimalComma,
                        thousandsSeparator(),
                        false),
                orders,
                ColumnSetting.byColumn(
                        constants.stream()
                                .map(text -> ColumnSetting.of(text, "--set"))
                                .toList(),
                        "--set"));
    }

    private String thousandsSeparator() {
        if (!thousandsSeparator.matches("[^\\p{Alnum}+-]?")) {
            throw Failure.wrongCall("--thousands-separator must be one character that cannot be part of a number.");
        }
        if (thousandsSeparator.equals(decimalComma ? "," : ".")) {
            throw Failure.wrongCall("--thousands-separator %s is the decimal mark too. %s --decimal-comma."
                    .formatted(thousandsSeparator, decimalComma ? "Leave out" : "Add"));
        }
        return thousandsSeparator;
    }

    private static DateOrder dateOrder(String pattern, String where) {
        return DateOrder.of(pattern)
                .orElseThrow(() -> Failure.wrongCall(where + pattern.strip()
                        + " is no date order. Write y, m and d in their order, as in dmy or dd/MM/yyyy."));
    }
}
