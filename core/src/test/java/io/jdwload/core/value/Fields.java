package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.HexFormat;
import java.util.Set;

/// Encodes single fields, for tests that need no server.
final class Fields {
    static final ValueRules UTC = new ValueRules("UTC", Set.of());

    private Fields() {}

    /// The value's bytes, as hexadecimal.
    static String encode(ColumnType type, ValueRules rules, byte[] text) throws InvalidValue {
        return encode(new ValueEncoder(type, rules), text);
    }

    static String encode(ValueEncoder encoder, byte[] text) throws InvalidValue {
        RowBuffer buffer = new RowBuffer(0);
        encoder.encode(text, 0, text.length, buffer);
        return HexFormat.of().formatHex(buffer.bytes(), Integer.BYTES, buffer.length());
    }

    static String encode(Kind kind, String text) throws InvalidValue {
        return encode(ColumnType.of(kind), UTC, text.getBytes(UTF_8));
    }

    static InvalidValue refusal(ColumnType type, ValueRules rules, byte[] text) {
        return assertThrows(InvalidValue.class, () -> encode(type, rules, text));
    }

    static InvalidValue refusal(Kind kind, String text) {
        return refusal(ColumnType.of(kind), UTC, text.getBytes(UTF_8));
    }
}
