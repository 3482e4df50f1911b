package io.jdwload.core.convert;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.jdwload.core.Buffers;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.DateOrder;
import io.jdwload.core.value.Spelling;
import io.jdwload.core.value.ValueRules;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkConverterTest {
    private static final int RECORDS = 20_000;
    private static final List<Column> COLUMNS = Stream.of(Kind.NUMERIC, Kind.DATE, Kind.TEXT, Kind.INT4)
            .map(kind -> new Column(kind.name(), ColumnType.of(kind), false))
            .toList();
    private static final FieldRules RULES = new FieldRules(
            List.of("NA"), true, new Spelling(DateOrder.DMY, true, ".", false), Map.of(), Map.of("INT4", "7"));

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "Shift_JIS"})
    void noRecordAllocates(Charset charset) {
        Dialect escaping = new Dialect(";", "", "\"", new Escape("\\", Escape.Style.PUNCTUATION), charset);

        assertAllocatesNothingForARecord(
                escaping,
                new RecordFormat.Delimited(false, RecordFormat.EmptyRows.REJECT),
                "1.234,5;3/4/24;\"ポ\"\"\\;\"\n");
        assertAllocatesNothingForARecord(
                Dialect.ofLines("", charset), new RecordFormat.FixedWidth(List.of(4, 10, 3)), " 1,503.04.2024ポ  \n");
    }

    private static void assertAllocatesNothingForARecord(Dialect dialect, RecordFormat format, String record) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Layout layout = new Layout(dialect, format, List.of(0, 1, 2), RULES);
        byte[] bytes = record.repeat(RECORDS).getBytes(dialect.charset());
        Chunk chunk = new Chunk(Bookmark.START, bytes, bytes.length);
        ChunkConverter converter =
                new ChunkConverter(COLUMNS, new ValueRules("UTC", Set.of()), new Routing.Leaf(0), 1, true);
        Buffers.give(
                converter.convert(chunk, layout).rowsByDistribution().getFirst().bytes());

        long before = threads.getCurrentThreadAllocatedBytes();
        Conversion conversion = converter.convert(chunk, layout);
        long allocatedBytes = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(conversion.rowsByDistribution().getFirst().count()).isEqualTo(RECORDS);
        assertThat(allocatedBytes).as("no object is smaller than 16 bytes").isLessThan(16 * RECORDS);
    }
}
