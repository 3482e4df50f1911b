package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdCompressCtx;
import io.jdwload.core.Buffers;
import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.text.Escape;
import io.jdwload.core.value.Spelling;
import io.jdwload.core.value.ValueRules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/// Makes inputs for a table of two text columns, and reads them back.
final class Inputs {
    static final int RECORD_BYTES = 100;

    private static final ColumnType TEXT = new ColumnType(ColumnType.Kind.TEXT, ColumnType.NO_MODIFIER, List.of());
    private static final List<Column> COLUMNS = List.of(new Column("id", TEXT, false), new Column("v", TEXT, false));
    private static final ReadOptions COMMAS = new ReadOptions(
            new Syntax(UTF_8, ",", null, null, Escape.NONE, List.of(), null),
            new ReadOptions.Mapping(null, false, List.of()),
            new FieldRules(List.of(), false, Spelling.POSTGRES, Map.of(), Map.of()),
            false,
            ReadOptions.LONGEST_RECORD_BYTES);

    private Inputs() {}

    static InputFiles files(Path... paths) {
        return InputFiles.find(InputSpec.of(Stream.of(paths).map(Path::toString).toList()));
    }

    static Input recognise(InputFiles files) {
        return Input.recognise(files, COMMAS, COLUMNS, new ValueRules("UTC", Set.of()), () -> {});
    }

    static String text(InputFiles files) {
        try (files) {
            return text(recognise(files).read(64 << 10));
        }
    }

    static String text(ChunkReader reader) {
        StringBuilder text = new StringBuilder();
        try (reader) {
            for (Cut cut = reader.next(); cut != null; cut = reader.next()) {
                text.append(new String(cut.chunk().bytes(), 0, cut.chunk().length(), UTF_8));
                Buffers.give(cut.chunk().bytes());
            }
        }
        return text.toString();
    }

    /// Records of [#RECORD_BYTES] each.
    static String records(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> (1_000_000_000 + id) + "," + "v".repeat(RECORD_BYTES - 12) + "\n")
                .collect(Collectors.joining());
    }

    static byte[] pack(Compression compression, String text) throws IOException {
        if (compression == Compression.ZSTD) {
            try (var context = new ZstdCompressCtx()) {
                return context.setChecksum(true).compress(text.getBytes(UTF_8));
            }
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
