package io.jdwload.sources;

import static io.jdwload.sources.Inputs.RECORD_BYTES;
import static io.jdwload.sources.Inputs.records;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.input.Origin;
import io.jdwload.core.input.Position;
import io.jdwload.sources.format.FormatSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A fetcher runs its watch once for each block that it reads, which shows how many passes it makes.
class RecordFetcherTest {
    private static final int RECORDS_PER_FILE = 10_000;
    private static final int FILES = 3;
    private static final int BLOCKS = FILES * Math.ceilDiv(RECORDS_PER_FILE * RECORD_BYTES, 64 << 10);
    private static final int LANES = 4;
    private static final int RECORDS_PER_BATCH = 6_000;

    private final AtomicInteger blocksRead = new AtomicInteger();

    @TempDir
    Path directory;

    private RecordFetcher fetcher(long spoolLimitBytes) throws IOException {
        for (int file = 0; file < FILES; file++) {
            String text = records(file * RECORDS_PER_FILE, (file + 1) * RECORDS_PER_FILE);
            Files.write(directory.resolve("part" + file), Inputs.pack(Compression.values()[file % 2], text));
        }
        InputSpec spec = new InputSpec(
                List.of(directory.toString()), null, RowRange.ALL, FormatSpec.RECOGNISED, directory, spoolLimitBytes);
        return Inputs.recognise(InputFiles.find(spec)).fetcher(blocksRead::incrementAndGet);
    }

    private static long positionOf(int record) {
        return Position.of(record / RECORDS_PER_FILE, (long) (record % RECORDS_PER_FILE) * RECORD_BYTES);
    }

    private static void assertFetches(RecordFetcher fetcher, int record) {
        assertThat(fetcher.fetch(new Origin(positionOf(record), 1, RECORD_BYTES)))
                .asString(UTF_8)
                .isEqualTo(records(record, record + 1));
    }

    private static void fetchLaneByLane(RecordFetcher fetcher) {
        for (int batch = 0; batch < FILES * RECORDS_PER_FILE; batch += RECORDS_PER_BATCH) {
            fetcher.expectFrom(positionOf(batch));
            for (int lane = 0; lane < LANES; lane++) {
                for (int record = batch + lane; record < batch + RECORDS_PER_BATCH; record += 5 * LANES) {
                    assertFetches(fetcher, record);
                }
            }
        }
    }

    @Test
    void recordsInInputOrderTakeOnePassAndNoDisk() throws IOException {
        try (RecordFetcher fetcher = fetcher(0)) {
            IntStream.range(0, FILES * RECORDS_PER_FILE).forEach(record -> assertFetches(fetcher, record));
        }
        assertThat(blocksRead).hasValue(BLOCKS);
    }

    @Test
    void lanesThatTakeTurnsShareOnePassGivenRoomForABatch() throws IOException {
        try (RecordFetcher fetcher = fetcher(2L * RECORDS_PER_BATCH * RECORD_BYTES)) {
            fetchLaneByLane(fetcher);
        }
        assertThat(blocksRead).hasValue(BLOCKS);
    }

    @Test
    void withNoRoomTheyTakeAPassEachAtMost() throws IOException {
        try (RecordFetcher fetcher = fetcher(0)) {
            fetchLaneByLane(fetcher);
        }
        assertThat(blocksRead).hasValueBetween(BLOCKS, LANES * BLOCKS);
    }
}
