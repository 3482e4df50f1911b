package io.jdwload.core.value;

import io.jdwload.core.row.BigEndian;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/// Renders binary rows as lines of COPY's text format, for tables that have a column without an encoder. The lines mean
/// the same under any `DateStyle` and `TimeZone`. For one thread at a time.
public final class TextCopyRenderer {
    private static final HexFormat HEX = HexFormat.of();

    private final Kind[] kinds;
    private final ValueFormatter formatter = new ValueFormatter();
    private byte[] text = {};
    private int length;

    /// Prepares for rows whose fields have these types, those of an origin included.
    public TextCopyRenderer(List<ColumnType> columns) {
        this.kinds = columns.stream().map(ColumnType::kind).toArray(Kind[]::new);
    }

    /// Renders `rows` into [#bytes()], replacing what was there, and returns the length of the text.
    public int render(Rows rows) {
        length = 0;
        int position = 0;
        for (int row = 0; row < rows.count(); row++) {
            position = appendRow(rows.bytes(), position);
        }
        return length;
    }

    /// The text of the latest [#render], valid until the next.
    public byte[] bytes() {
        return text;
    }

    private int appendRow(byte[] bytes, int rowStart) {
        int fieldCount = BigEndian.getShort(bytes, rowStart);
        if (fieldCount != kinds.length) {
            throw new IllegalArgumentException("A row has " + fieldCount + " fields, not " + kinds.length);
        }
        int position = rowStart + Short.BYTES;
        for (int field = 0; field < fieldCount; field++) {
            int valueBytes = BigEndian.getInt(bytes, position);
            position += Integer.BYTES;
            append(field == 0 ? "" : "\t");
            if (valueBytes < 0) {
                append("\\N");
            } else {
                appendValue(kinds[field], bytes, position, position + valueBytes);
                position += valueBytes;
            }
        }
        append("\n");
        return position;
    }

    private void appendValue(Kind kind, byte[] bytes, int start, int end) {
        switch (kind) {
            case BOOL -> append(bytes[start] == 0 ? "f" : "t");
            case INT2 -> append(formatter.integer(BigEndian.getShort(bytes, start)));
            case INT4 -> append(formatter.integer(BigEndian.getInt(bytes, start)));
            case INT8 -> append(formatter.integer(BigEndian.getLong(bytes, start)));
            case FLOAT4 -> append(formatter.real(Float.intBitsToFloat(BigEndian.getInt(bytes, start))));
            case FLOAT8 -> append(formatter.doublePrecision(Double.longBitsToDouble(BigEndian.getLong(bytes, start))));
            case NUMERIC -> append(formatter.numeric(bytes, start));
            case DATE -> append(formatter.date(BigEndian.getInt(bytes, start)));
            case TIME -> append(formatter.time(BigEndian.getLong(bytes, start)));
            case TIMESTAMP -> append(formatter.timestamp(BigEndian.getLong(bytes, start), ""));
            case TIMESTAMPTZ -> append(formatter.timestamp(BigEndian.getLong(bytes, start), "+00"));
            case UUID -> appendHex("", bytes, start, end);
            case BYTEA -> appendHex("\\\\x", bytes, start, end);
            case TEXT, VARCHAR, BPCHAR, JSON, ENUM, OTHER -> appendEscaped(bytes, start, end);
            // The first byte is the format's version.
            case JSONB -> appendEscaped(bytes, start + 1, end);
        }
    }

    private void append(CharSequence ascii) {
        reserve(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            text[length++] = (byte) ascii.charAt(i);
        }
    }

    private void appendHex(String prefix, byte[] bytes, int start, int end) {
        append(prefix);
        reserve(2 * (end - start));
        for (int position = start; position < end; position++) {
            text[length++] = (byte) HEX.toHighHexDigit(bytes[position]);
            text[length++] = (byte) HEX.toLowHexDigit(bytes[position]);
        }
    }

    private void appendEscaped(byte[] bytes, int start, int end) {
        reserve(2 * (end - start));
        for (int position = start; position < end; position++) {
            switch (bytes[position]) {
                case '\\' -> append("\\\\");
                case '\t' -> append("\\t");
                case '\n' -> append("\\n");
                case '\r' -> append("\\r");
                default -> text[length++] = bytes[position];
            }
        }
    }

    private void reserve(int byteCount) {
        if (byteCount > text.length - length) {
            text = Arrays.copyOf(text, Math.max(Math.addExact(length, byteCount), length + length / 2));
        }
    }
}
