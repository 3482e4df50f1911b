package io.jdwload.transport;

import io.jdwload.core.convert.Layout;
import io.jdwload.core.text.Dialect;
import io.jdwload.proto.PlanProto;

/// [Layout]s to and from protobuf.
final class LayoutMessages {
    private LayoutMessages() {}

    static PlanProto.Layout write(Layout layout) {
        return PlanProto.Layout.newBuilder()
                .setFieldDelimiter(layout.dialect().fieldDelimiter())
                .setRecordDelimiter(layout.dialect().recordDelimiter())
                .setQuote(layout.dialect().quote())
                .addAllColumnOfField(layout.columnOfField())
                .setTrailingDelimiter(layout.trailingDelimiter())
                .addAllNullMarkers(layout.nullMarkers())
                .build();
    }

    static Layout read(PlanProto.Layout message) {
        return new Layout(
                new Dialect(message.getFieldDelimiter(), message.getRecordDelimiter(), message.getQuote()),
                message.getColumnOfFieldList(),
                message.getTrailingDelimiter(),
                message.getNullMarkersList());
    }
}
