package io.jdwload.core.row;

import io.jdwload.core.input.Origin;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/// `count` rows in binary COPY form, without COPY's header and trailer: the first `length` of `bytes`, an array on loan
/// from [Buffers].
///
/// A row is a 16-bit field count, then for each field a 32-bit length (-1 for NULL) and that many bytes. Rows bound for
/// staging end with the three fields of their [Origin]: `bigint` position, `bigint` line and `integer` length.
public record Rows(byte[] bytes, int length, int count) {
    public static final Rows NONE = new Rows(new byte[0], 0, 0);

    private static final int POSITION_FROM_END = 28;
    private static final int LINE_FROM_END = 16;

    /// The origin of each row, if these rows carry them.
    public List<Origin> origins() {
        List<Origin> origins = new ArrayList<>(count);
        ByteBuffer rows = ByteBuffer.wrap(bytes, 0, length);
        while (rows.hasRemaining()) {
            for (int fields = rows.getShort(); fields > 0; fields--) {
                int fieldLength = rows.getInt();
                rows.position(rows.position() + Math.max(0, fieldLength));
            }
            int end = rows.position();
            origins.add(new Origin(
                    rows.getLong(end - POSITION_FROM_END),
                    rows.getLong(end - LINE_FROM_END),
                    rows.getInt(end - Integer.BYTES)));
        }
        return origins;
    }
}
