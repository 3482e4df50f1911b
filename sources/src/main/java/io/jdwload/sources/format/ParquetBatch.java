package io.jdwload.sources.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.GroupNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import io.jdwload.core.Failure;
import io.jdwload.core.table.ColumnType.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Puts the columns of the current batch together again as JSON objects and arrays.
///
/// Hardwood gives a column one *layer* for each list, map and optional group above it, numbered from the outside.
final class ParquetBatch {
    private final ColumnReaders columns;

    ParquetBatch(ColumnReaders columns) {
        this.columns = columns;
    }

    ParquetValues rows(GroupNode root, Function<String, Optional<Kind>> kindOf) {
        List<SchemaNode> wanted = root.children().stream()
                .filter(field -> kindOf.apply(field.name()).isPresent())
                .toList();
        return object(
                wanted, field -> field(field, 0, kindOf.apply(field.name()).orElseThrow()));
    }

    private ParquetValues field(SchemaNode node, int layer, Kind target) {
        // Older writers make a list by repeating a field.
        return node.repetitionType() == RepetitionType.REPEATED
                ? array(node, layer, value(node, layer + 1, Kind.JSONB))
                : value(node, layer, target);
    }

    private ParquetValues value(SchemaNode node, int layer, Kind target) {
        return switch (node) {
            case PrimitiveNode leaf ->
                ParquetScalars.of(leaf, columnIn(leaf), target)
                        .orNull(columnIn(leaf).getLeafValidity());
            case GroupNode list
            when list.isList() -> array(list, layer, value(list.getListElement(), layer + 1, Kind.JSONB));
            case GroupNode map when map.isMap() -> map(map, layer);
            case GroupNode variant
            when variant.isVariant() ->
                throw Failure.wrongCall(
                        "The Parquet column \"%s\" is a VARIANT, which cannot be loaded. Write it as JSON, or leave it out with --columns and --ignore-extra."
                                .formatted(variant.name()));
            case GroupNode group
            when group.repetitionType() == RepetitionType.OPTIONAL ->
                struct(group, layer + 1).orNull(columnIn(group).getLayerValidity(layer));
            case GroupNode group -> struct(group, layer);
        };
    }

    private ParquetValues struct(GroupNode group, int layer) {
        return object(group.children(), child -> field(child, layer, Kind.JSONB));
    }

    private static ParquetValues object(List<SchemaNode> fields, Function<SchemaNode, ParquetValues> valuesOf) {
        SerializedString[] names =
                fields.stream().map(field -> new SerializedString(field.name())).toArray(SerializedString[]::new);
        ParquetValues[] values = fields.stream().map(valuesOf).toArray(ParquetValues[]::new);
        return (index, json) -> {
            json.writeStartObject();
            for (int field = 0; field < names.length; field++) {
                json.writeFieldName(names[field]);
                values[field].write(index, json);
            }
            json.writeEndObject();
        };
    }

    private ParquetValues array(SchemaNode node, int layer, ParquetValues elements) {
        int[] offsets = columnIn(node).getLayerOffsets(layer);
        ParquetValues arrays = (index, json) -> {
            json.writeStartArray();
            for (int element = offsets[index]; element < offsets[index + 1]; element++) {
                elements.write(element, json);
            }
            json.writeEndArray();
        };
        return arrays.orNull(columnIn(node).getLayerValidity(layer));
    }

    /// Only text can be the key of a JSON object, so any other map becomes an array of its entries.
    private ParquetValues map(GroupNode map, int layer) {
        if (!(map.getMapKey() instanceof PrimitiveNode key && key.logicalType() instanceof LogicalType.StringType)
                || map.getMapValue() == null) {
            return array(map, layer, struct((GroupNode) map.children().getFirst(), layer + 1));
        }
        int[] offsets = columnIn(map).getLayerOffsets(layer);
        byte[][] keys = columnIn(key).getBinaries();
        ParquetValues values = field(map.getMapValue(), layer + 1, Kind.JSONB);
        ParquetValues objects = (index, json) -> {
            json.writeStartObject();
            for (int entry = offsets[index]; entry < offsets[index + 1]; entry++) {
                writeKey(keys[entry], json);
                values.write(entry, json);
            }
            json.writeEndObject();
        };
        return objects.orNull(columnIn(map).getLayerValidity(layer));
    }

    /// Fails on bytes that are not UTF-8, rather than replace them.
    private static void writeKey(byte[] key, JsonGenerator json) throws IOException {
        json.writeFieldName(UTF_8.newDecoder().decode(ByteBuffer.wrap(key)).toString());
    }

    /// Any column below a node can tell the node's shape.
    private ColumnReader columnIn(SchemaNode node) {
        return switch (node) {
            case PrimitiveNode leaf -> columns.getColumnReader(leaf.columnIndex());
            case GroupNode group -> columnIn(group.children().getFirst());
        };
    }
}
