package io.jdwload.core.row;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class RowBufferTest {
    private final RowBuffer buffer = new RowBuffer(16);

    @Test
    void rowsHaveTheLayoutOfBinaryCopy() {
        buffer.beginRow(2 + RowBuffer.ORIGIN_FIELDS);
        buffer.putNull();
        buffer.putBytes(new byte[] {1, 2, 3, 4}, 1, 3);
        buffer.putOrigin(5, 6, 7);
        buffer.endRow();

        assertThat(hex(buffer.take()))
                .isEqualTo("0005" + "ffffffff" + "000000020203" + "000000080000000000000005"
                        + "000000080000000000000006" + "0000000400000007");
    }

    @Test
    void onlyEndedRowsAreHandedOver() {
        startRow(1);
        buffer.abandonRow();
        assertThat(buffer.take()).isSameAs(Rows.NONE);

        startRow(2);
        buffer.endRow();
        startRow(3);
        Rows rows = buffer.take();

        assertThat(rows.count()).isEqualTo(1);
        assertThat(hex(rows)).isEqualTo(row(2));
    }

    @Test
    void aMovedRowEndsInExactlyOneBuffer() {
        RowBuffer other = new RowBuffer(16);
        startRow(1);
        buffer.moveRowTo(buffer);
        startRow(2);
        buffer.moveRowTo(other);
        startRow(3);
        buffer.endRow();

        assertThat(hex(buffer.take())).isEqualTo(row(1) + row(3));
        assertThat(hex(other.take())).isEqualTo(row(2));
    }

    @Test
    void aFewRowsDoNotHoldOnToALargeArray() {
        RowBuffer roomy = new RowBuffer(1 << 20);
        startRow(1);
        buffer.moveRowTo(roomy);
        Rows first = roomy.take();
        startRow(2);
        buffer.moveRowTo(roomy);

        assertThat(first.bytes()).hasSizeLessThan(1 << 16);
        assertThat(hex(first)).isEqualTo(row(1));
        assertThat(hex(roomy.take())).isEqualTo(row(2));
    }

    @Test
    void rowsSurviveGrowthAndLaterWrites() {
        StringBuilder expected = new StringBuilder();
        for (int value = 0; value < 5_000; value++) {
            startRow(value);
            buffer.endRow();
            expected.append(row(value));
        }
        Rows rows = buffer.take();
        startRow(-1);

        assertThat(rows.count()).isEqualTo(5_000);
        assertThat(hex(rows)).isEqualTo(expected.toString());
    }

    private void startRow(int value) {
        buffer.beginRow(1);
        buffer.putInt(value);
    }

    private static String row(int value) {
        return "0001" + "00000004" + HexFormat.of().toHexDigits(value);
    }

    private static String hex(Rows rows) {
        return HexFormat.of().formatHex(rows.bytes(), 0, rows.length());
    }
}
