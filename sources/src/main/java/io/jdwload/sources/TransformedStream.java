package io.jdwload.sources;

import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.sources.store.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/// The result of one [Transformation]. It throws [Failure]s, so that a later step cannot take them for its own faults.
final class TransformedStream extends BulkStream {
    private static final int SKIP_BYTES = 64 << 10;

    private final String name;
    private final Transformation step;
    private final InputStream input;
    private @Nullable InputStream output;

    TransformedStream(String name, Transformation step, InputStream input) {
        this.name = name;
        this.step = step;
        this.input = input;
    }

    @Override
    public int read(byte[] into, int at, int length) {
        try {
            if (output == null) {
                output = step.apply(input);
            }
            return output.read(into, at, length);
        } catch (IOException e) {
            throw new Failure(Failure.Kind.FAILED, name + " " + step.describe(e), e);
        }
    }

    @Override
    public long skip(long count) {
        byte[] waste = Buffers.take(SKIP_BYTES);
        int skipped = read(waste, 0, (int) Math.min(count, SKIP_BYTES));
        Buffers.give(waste);
        return Math.max(skipped, 0);
    }

    @Override
    public void close() throws IOException {
        (output == null ? input : output).close();
    }
}
