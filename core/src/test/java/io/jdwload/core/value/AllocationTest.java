package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.row.Rows;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationTest {
    private static final int ROUNDS = 5_000;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final ValueRules RULES =
            new ValueRules("Europe/Berlin", Set.of("PST", "SGT")).asking((_, _) -> Map.of(0, 3_600, 1_000, 7_200));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOOL        | true
            INT2        | 12
            INT4        | 2008.0
            INT8        | -9223372036854775808
            FLOAT4      | 3.1415927
            FLOAT8      | -1.2345678901234567e-89
            FLOAT8      | NaN
            NUMERIC     | 21168.23
            NUMERIC     | -123456789012345678901234567890.123456789e3
            TEXT        | naïve 表
            DATE        | 2024-04-03
            DATE        | 3 April 2024
            TIME        | 4:05:06.1234567 PM
            TIMESTAMP   | 2024-04-03T04:05:06.789
            TIMESTAMPTZ | 2024-10-27 02:30:00
            TIMESTAMPTZ | 2024-10-27 02:30:00+05:30
            TIMESTAMPTZ | 10/27/2024 02:30 PST
            TIMESTAMPTZ | 2024-10-27 02:30 SGT
            TIMESTAMPTZ | 2024-10-27 02:30 America/New_York
            UUID        | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            BYTEA       | \\xdeadbeef
            JSONB       | {"a": [1.5, "\\u00e9", {}]}
            ENUM        | happy
            """)
    void encodingAndRenderingAValueAllocateNothing(Kind kind, String text) throws Throwable {
        ColumnType type = new ColumnType(kind, ColumnType.NO_MODIFIER, kind == Kind.ENUM ? List.of(text) : List.of());
        ValueEncoder encoder = new ValueEncoder(type, RULES);
        TextCopyRenderer renderer = new TextCopyRenderer(List.of(type));
        byte[] source = ("padding " + text).getBytes(UTF_8);
        RowBuffer buffer = new RowBuffer(0);
        Executable encode = () -> {
            buffer.abandonRow();
            buffer.beginRow(1);
            encoder.encode(source, "padding ".length(), source.length, buffer);
        };

        assertThat(bytesPerRun(encode)).as("encoding").isZero();
        buffer.endRow();
        Rows rows = buffer.take();
        assertThat(bytesPerRun(() -> renderer.render(rows))).as("rendering").isZero();
    }

    /// Rounded down, since the first runs load classes and tables.
    private static long bytesPerRun(Executable action) throws Throwable {
        long allocated = 0;
        for (int pass = 0; pass < 2; pass++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int round = 0; round < ROUNDS; round++) {
                action.execute();
            }
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
        return allocated / ROUNDS;
    }
}
