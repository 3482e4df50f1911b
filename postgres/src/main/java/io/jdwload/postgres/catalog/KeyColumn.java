package io.jdwload.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.route.Routing;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/// A loaded column that routing reads, with the values that its partitions' bounds name.
final class KeyColumn {
    /// The server prints each timestamp with its offset, so no zone is needed.
    private static final ValueRules NO_ZONE = new ValueRules("", Set.of());

    private static final int VALUE_START = Short.BYTES + Integer.BYTES;

    private final int index;
    private final Attribute attribute;
    private final ValueEncoder encoder;
    private final RowBuffer scratch = new RowBuffer(64);
    private final Set<String> boundValues = new LinkedHashSet<>();

    KeyColumn(int index, Attribute attribute) {
        this.index = index;
        this.attribute = attribute;
        this.encoder = new ValueEncoder(attribute.type(), NO_ZONE);
    }

    int index() {
        return index;
    }

    Attribute attribute() {
        return attribute;
    }

    Set<String> boundValues() {
        return boundValues;
    }

    Routing.Value addBound(String text) throws NeedsControl {
        boundValues.add(text);
        return encode(text)
                .orElseThrow(() -> new NeedsControl("a bound of the key " + attribute.name() + " cannot be read"));
    }

    /// The binary value, unless the column refuses it.
    Optional<Routing.Value> encode(String text) {
        byte[] source = text.getBytes(UTF_8);
        scratch.beginRow(1);
        try {
            encoder.encode(source, 0, source.length, scratch);
            return Optional.of(new Routing.Value(Arrays.copyOfRange(scratch.bytes(), VALUE_START, scratch.length())));
        } catch (InvalidValue _) {
            return Optional.empty();
        } finally {
            scratch.abandonRow();
        }
    }
}
