package io.jdwload.core.row;

import io.jdwload.core.Buffers;

/// Builds [Rows], one field at a time, in arrays from [Buffers]. Each `put` writes a whole field: its length, then its
/// value. For one thread at a time.
public final class RowBuffer {
    /// The fields that [#putOrigin] adds to a row.
    public static final int ORIGIN_FIELDS = 3;

    private static final int NULL_LENGTH = -1;
    private static final byte[] NO_ARRAY = {};

    private final int expectedBytes;
    private byte[] bytes = NO_ARRAY;
    private int length;
    private int rowStart;
    private int count;

    /// @param expectedBytes the size of the first array; a larger one replaces it when the rows outgrow it
    public RowBuffer(int expectedBytes) {
        this.expectedBytes = expectedBytes;
    }

    public void beginRow(int fieldCount) {
        int at = advance(Short.BYTES);
        BigEndian.setShort(bytes, at, (short) fieldCount);
    }

    public void putNull() {
        int at = advance(Integer.BYTES);
        BigEndian.setInt(bytes, at, NULL_LENGTH);
    }

    public void putBoolean(boolean value) {
        int at = addField(1);
        bytes[at] = (byte) (value ? 1 : 0);
    }

    public void putShort(short value) {
        int at = addField(Short.BYTES);
        BigEndian.setShort(bytes, at, value);
    }

    public void putInt(int value) {
        int at = addField(Integer.BYTES);
        BigEndian.setInt(bytes, at, value);
    }

    public void putLong(long value) {
        int at = addField(Long.BYTES);
        BigEndian.setLong(bytes, at, value);
    }

    public void putBytes(byte[] source, int start, int end) {
        int at = addField(end - start);
        System.arraycopy(source, start, bytes, at, end - start);
    }

    /// Adds the [#ORIGIN_FIELDS] fields that end a row bound for staging. [#beginRow] must have counted them.
    public void putOrigin(long position, long line, int lengthBytes) {
        putLong(position);
        putLong(line);
        putInt(lengthBytes);
    }

    /// Makes room for a value that the caller writes straight into [#bytes()], from the offset returned. The field is
    /// part of the row only after [#closeField].
    public int openField(int mostBytes) {
        reserve(Integer.BYTES + mostBytes);
        return length + Integer.BYTES;
    }

    /// Adds the opened field, whose value ends before offset `end`.
    public void closeField(int end) {
        BigEndian.setInt(bytes, length, end - length - Integer.BYTES);
        length = end;
    }

    public void endRow() {
        rowStart = length;
        count++;
    }

    /// Forgets the row under construction.
    public void abandonRow() {
        length = rowStart;
    }

    /// Moves the row under construction to `other`, and ends it there. `other` may be this buffer.
    public void moveRowTo(RowBuffer other) {
        if (other != this) {
            int at = other.advance(length - rowStart);
            System.arraycopy(bytes, rowStart, other.bytes, at, length - rowStart);
            abandonRow();
        }
        other.endRow();
    }

    /// The current array. Any write may replace it.
    public byte[] bytes() {
        return bytes;
    }

    /// Where the row under construction starts, which is where the ended rows end.
    public int rowStart() {
        return rowStart;
    }

    /// The bytes written, the row under construction included.
    public int length() {
        return length;
    }

    /// Hands over the ended rows with their array, and leaves this buffer empty. A few rows get a smaller one, since
    /// they may wait in a queue that is bounded by their length.
    public Rows take() {
        abandonRow();
        if (count == 0) {
            return Rows.NONE;
        }
        Rows rows;
        if (length < bytes.length / 4) {
            rows = new Rows(Buffers.take(length), length, count);
            System.arraycopy(bytes, 0, rows.bytes(), 0, length);
        } else {
            rows = new Rows(bytes, length, count);
            bytes = NO_ARRAY;
        }
        length = 0;
        rowStart = 0;
        count = 0;
        return rows;
    }

    private int addField(int valueBytes) {
        int at = advance(Integer.BYTES + valueBytes);
        BigEndian.setInt(bytes, at, valueBytes);
        return at + Integer.BYTES;
    }

    private int advance(int byteCount) {
        reserve(byteCount);
        int at = length;
        length = at + byteCount;
        return at;
    }

    private void reserve(int byteCount) {
        if (byteCount > bytes.length - length) {
            grow(Math.addExact(length, byteCount));
        }
    }

    private void grow(int neededBytes) {
        byte[] larger = Buffers.take(Math.max(neededBytes, Math.max(expectedBytes, length + length / 2)));
        System.arraycopy(bytes, 0, larger, 0, length);
        Buffers.give(bytes);
        bytes = larger;
    }
}
