package io.jdwload.sources.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import io.jdwload.core.Failure;
import io.jdwload.core.convert.Provenance;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.sources.Transformation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// Turns each row of a Parquet file into a line of JSON. Several threads decode pages and write batches of rows.
///
/// @param kindOf the type of the table's column for a name, or empty if the name is to be left out
public record ParquetRecords(Path file, Function<String, Optional<Kind>> kindOf) implements Transformation {
    private static final int THREADS = Math.min(Runtime.getRuntime().availableProcessors(), 8);
    private static final int BATCH_BYTES = 128 << 10;
    private static final int MOST_BATCH_ROWS = 2048;

    /// Kept, or its level would be forgotten.
    private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

    static {
        HARDWOOD_LOG.setLevel(Level.OFF);
        // Its eight decoded pages for each column would outgrow the heap with a wide table.
        System.getProperties().putIfAbsent("hardwood.internal.maxOutstanding", "2");
    }

    private static final HardwoodContext CONTEXT = HardwoodContext.create(THREADS);

    /// The file is read from its footer, and not from `input`.
    @Override
    public InputStream apply(InputStream input) throws IOException {
        input.close();
        try {
            return new Lines(ParquetFileReader.open(InputFile.of(file), CONTEXT));
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    @Override
    public String describe(IOException fault) {
        Throwable cause = fault;
        while (cause.getCause() != null && cause.getCause().getMessage() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof OutOfMemoryError) {
            return "needs more memory, a few pages for each column. Allow it, as with JDWLOAD_JAVA_OPTS=-Xmx2g.";
        }
        return "cannot be read as Parquet (%s). Fetch it again if it is damaged, or write it again in another way."
                .formatted(cause.getMessage());
    }

    private static int batchRows(FileMetaData metadata) {
        long bytes =
                metadata.rowGroups().stream().mapToLong(RowGroup::totalByteSize).sum();
        return Math.clamp(BATCH_BYTES * metadata.numRows() / Math.max(bytes, 1), 1, MOST_BATCH_ROWS);
    }

    private final class Lines extends JsonLinesStream {
        private final ParquetFileReader reader;
        private final long promisedRows;
        private final Queue<Future<byte[]>> pieces = new ArrayDeque<>();
        private @Nullable ColumnReaders columns;
        private long rows;
        private boolean exhausted;

        Lines(ParquetFileReader reader) {
            super(Provenance.PARQUET);
            this.reader = reader;
            promisedRows = reader.getFileMetaData().rowGroups().stream()
                    .mapToLong(RowGroup::numRows)
                    .sum();
            exhausted = promisedRows == 0;
        }

        @Override
        byte @Nullable [] nextPiece() throws IOException {
            try {
                while (!exhausted && pieces.size() <= THREADS) {
                    startBatch();
                }
                return pieces.isEmpty() ? null : pieces.remove().get();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            } catch (Failure e) {
                throw e;
            } catch (ExecutionException | RuntimeException e) {
                throw new IOException(e);
            }
        }

        private void startBatch() throws IOException {
            if (columns == null) {
                columns = reader.buildColumnReaders(ColumnProjection.all())
                        .batchSize(batchRows(reader.getFileMetaData()))
                        .build();
            }
            exhausted = !columns.nextBatch();
            if (!exhausted) {
                int count = columns.getRecordCount();
                ParquetValues batch =
                        new ParquetBatch(columns).rows(reader.getFileSchema().getRootNode(), kindOf);
                pieces.add(CONTEXT.executor().submit(() -> write(batch, count)));
                rows += count;
            } else if (rows != promisedRows) {
                throw new IOException("its footer promises %,d rows, and it holds %,d".formatted(promisedRows, rows));
            }
        }

        private static byte[] write(ParquetValues batch, int count) throws IOException {
            ByteArrayOutputStream piece = new ByteArrayOutputStream(4 * BATCH_BYTES);
            try (JsonGenerator json = writerTo(piece)) {
                for (int row = 0; row < count; row++) {
                    batch.write(row, json);
                    json.writeRaw('\n');
                }
            }
            return piece.toByteArray();
        }

        @Override
        public void close() throws IOException {
            try (reader) {
                if (columns != null) {
                    columns.close();
                }
            }
        }
    }
}
