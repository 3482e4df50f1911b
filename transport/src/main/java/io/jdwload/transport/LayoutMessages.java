package io.jdwload.transport;

import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.Provenance;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.DateOrder;
import io.jdwload.core.value.Spelling;
import io.jdwload.proto.PlanProto;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// [Layout]s to and from protobuf.
final class LayoutMessages {
    private LayoutMessages() {}

    static PlanProto.Layout write(Layout layout) {
        PlanProto.Layout.Builder message = PlanProto.Layout.newBuilder()
                .setDialect(write(layout.dialect()))
                .addAllColumnOfField(layout.columnOfField())
                .setRules(write(layout.rules()));
        return switch (layout.format()) {
            case RecordFormat.Delimited delimited ->
                message.setDelimited(PlanProto.Layout.Delimited.newBuilder()
                                .setTrailingDelimiter(delimited.trailingDelimiter())
                                .setEmptyRows(delimited.emptyRows().name()))
                        .build();
            case RecordFormat.JsonLines json ->
                message.setJsonLines(PlanProto.Layout.JsonLines.newBuilder()
                                .setProvenance(json.provenance().name())
                                .addAllKeys(json.keys())
                                .setIgnoresExtra(json.ignoresExtra()))
                        .build();
            case RecordFormat.FixedWidth(List<Integer> widths) ->
                message.setFixedWidth(PlanProto.Layout.FixedWidth.newBuilder().addAllWidths(widths))
                        .build();
        };
    }

    private static PlanProto.Dialect write(Dialect dialect) {
        return PlanProto.Dialect.newBuilder()
                .setFieldDelimiter(dialect.fieldDelimiter())
                .setRecordDelimiter(dialect.recordDelimiter())
                .setQuote(dialect.quote())
                .setEscape(dialect.escape().character())
                .setEscapeStyle(dialect.escape().style().name())
                .setCharset(dialect.charset().name())
                .build();
    }

    private static PlanProto.FieldRules write(FieldRules rules) {
        Spelling spelling = rules.spelling();
        PlanProto.FieldRules.Builder message = PlanProto.FieldRules.newBuilder()
                .addAllNullMarkers(rules.nullMarkers())
                .setTrims(rules.trims())
                .setDecimalComma(spelling.decimalComma())
                .setThousandsSeparator(spelling.thousandsSeparator())
                .setHexBytes(spelling.hexBytes())
                .putAllConstants(rules.constants());
        if (spelling.dateOrder() != null) {
            message.setDateOrder(spelling.dateOrder().name());
        }
        rules.dateOrders().forEach((column, order) -> message.putDateOrders(column, order.name()));
        return message.build();
    }

    static Layout read(PlanProto.Layout message) {
        RecordFormat format = switch (message.getFormatCase()) {
            case DELIMITED ->
                new RecordFormat.Delimited(
                        message.getDelimited().getTrailingDelimiter(),
                        RecordFormat.EmptyRows.valueOf(message.getDelimited().getEmptyRows()));
            case FIXED_WIDTH ->
                new RecordFormat.FixedWidth(message.getFixedWidth().getWidthsList());
            case JSON_LINES ->
                new RecordFormat.JsonLines(
                        Provenance.valueOf(message.getJsonLines().getProvenance()),
                        message.getJsonLines().getKeysList(),
                        message.getJsonLines().getIgnoresExtra());
            case FORMAT_NOT_SET -> throw new IllegalArgumentException("A layout has no record format");
        };
        return new Layout(read(message.getDialect()), format, message.getColumnOfFieldList(), read(message.getRules()));
    }

    private static Dialect read(PlanProto.Dialect message) {
        return new Dialect(
                message.getFieldDelimiter(),
                message.getRecordDelimiter(),
                message.getQuote(),
                new Escape(message.getEscape(), Escape.Style.valueOf(message.getEscapeStyle())),
                Charset.forName(message.getCharset()));
    }

    private static FieldRules read(PlanProto.FieldRules message) {
        Map<String, DateOrder> dateOrders = new HashMap<>();
        message.getDateOrdersMap().forEach((column, order) -> dateOrders.put(column, DateOrder.valueOf(order)));
        return new FieldRules(
                message.getNullMarkersList(),
                message.getTrims(),
                new Spelling(
                        message.hasDateOrder() ? DateOrder.valueOf(message.getDateOrder()) : null,
                        message.getDecimalComma(),
                        message.getThousandsSeparator(),
                        message.getHexBytes()),
                dateOrders,
                message.getConstantsMap());
    }
}
