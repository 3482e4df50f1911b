package io.jdwload.sources;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/// The kinds of archive. Each may have several members, and must end where its last one does.
enum Compression implements Transformation {
    GZIP,
    ZSTD;

    private static final int MAGIC_BYTES = 4;

    /// A zstd archive may start with a skippable frame, as those of pzstd do.
    private static final Pattern ZSTD_MAGIC = Pattern.compile("28b52ffd|5.2a4d18");

    /// Goes by the first bytes, and never by a name.
    static Optional<Compression> of(InputStream stored) throws IOException {
        String magic = HexFormat.of().formatHex(stored.readNBytes(MAGIC_BYTES));
        if (magic.startsWith("1f8b")) {
            return Optional.of(GZIP);
        }
        return ZSTD_MAGIC.matcher(magic).matches() ? Optional.of(ZSTD) : Optional.empty();
    }

    @Override
    public InputStream apply(InputStream input) throws IOException {
        return switch (this) {
            // The JDK's own stream takes a damaged member after the first for the end.
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(input)
                        .setDecompressConcatenated(true)
                        .get();
            case ZSTD -> new ZstdInputStreamNoFinalizer(input, RecyclingBufferPool.INSTANCE);
        };
    }

    @Override
    public String describe(IOException fault) {
        String tool = name().toLowerCase(Locale.ROOT);
        String problem = fault instanceof EOFException ? "it ends early" : fault.getMessage();
        return "cannot be unpacked (%s). Check it with %s -t, and fetch it again if it is damaged."
                .formatted(problem, tool);
    }
}
