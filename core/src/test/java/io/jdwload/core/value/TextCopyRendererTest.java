package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;

/// The layout of lines. [Comparison] sends every type's values through the renderer and a real server.
class TextCopyRendererTest {
    private final TextCopyRenderer renderer =
            new TextCopyRenderer(List.of(ColumnType.of(Kind.INT4), ColumnType.of(Kind.OTHER)));

    @Test
    void nullsAndTextThatLooksLikeCopySyntaxStayApart() {
        RowBuffer buffer = new RowBuffer(0);
        for (String text : List.of("\\N", "a\tb\r\n", "")) {
            buffer.beginRow(2);
            buffer.putNull();
            buffer.putBytes(text.getBytes(UTF_8), 0, text.length());
            buffer.endRow();
        }

        int length = renderer.render(buffer.take());

        assertThat(new String(renderer.bytes(), 0, length, UTF_8)).isEqualTo("\\N\t\\\\N\n\\N\ta\\tb\\r\\n\n\\N\t\n");
        assertThat(renderer.render(Rows.NONE)).isZero();
    }
}
