package io.jdwload.core.route;

import io.jdwload.core.row.BigEndian;

/// Where the fields of the current row lie, as far as its last key column.
final class KeyFields {
    private final int[] starts;
    private final int[] lengths;
    private byte[] bytes = {};

    KeyFields(int fieldCount) {
        starts = new int[fieldCount];
        lengths = new int[fieldCount];
    }

    void moveTo(byte[] rows, int rowStart) {
        bytes = rows;
        int position = rowStart + Short.BYTES;
        for (int column = 0; column < starts.length; column++) {
            int length = BigEndian.getInt(rows, position);
            position += Integer.BYTES;
            starts[column] = position;
            lengths[column] = length;
            position += Math.max(length, 0);
        }
    }

    byte[] bytes() {
        return bytes;
    }

    boolean isNull(int column) {
        return lengths[column] < 0;
    }

    int start(int column) {
        return starts[column];
    }

    int end(int column) {
        return starts[column] + lengths[column];
    }
}
