package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WideRowsTest {
    private static final int ROWS = 300;
    private static final int MEGABYTE = 1 << 20;

    /// Past gRPC's default limit on a message.
    private static final int WIDEST_ROW = 150;
    private static final int WIDEST_MEGABYTES = 6;

    private static final String BAD_ROW = "x," + "bad ".repeat(12_500) + "\n";

    /// How long the load must have stood still before the stalled shard goes on.
    private static final Duration STANDSTILL = Duration.ofSeconds(1);

    @Test
    void inputLargerThanAnyHeapPassesAStalledShardWhole(@TempDir Path directory) throws Exception {
        try (Rig rig = new Rig(directory)) {
            Warehouse warehouse = rig.warehouse(Kind.SHARDED).table("id int, v text", "id");
            String[] arguments = warehouse.loadArguments(
                    write(directory.resolve("wide.csv")), "-rv", "1", "--retry-for", "0", "--workers", rig.workers(2));
            AtomicBoolean stalled = stallUntilAllWaits(rig, rig.shards().getFirst());

            try (Child child = new Child(Rig.SMALL_HEAP, rig.environment(warehouse), arguments)) {
                child.await().exits(0).says("302 read = 301 loaded + 1 rejected");
            }

            assertThat(stalled).isTrue();
            String intact =
                    "SELECT id FROM t WHERE v = repeat(lpad(id::text, 64, '.'), %d * CASE id WHEN %d THEN %d ELSE 1 END)"
                            .formatted(MEGABYTE / 64, WIDEST_ROW, WIDEST_MEGABYTES);
            assertThat(warehouse.stores().stream().flatMap(store -> store.column(intact).stream()))
                    .hasSize(ROWS + 1)
                    .doesNotHaveDuplicates();
            assertThat(Files.readString(warehouse.bad())).isEqualTo(BAD_ROW);
            warehouse.assertTidy();
        }
    }

    private static Path write(Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int id = 0; id <= ROWS; id++) {
                String unit = "%64d".formatted(id).replace(' ', '.');
                out.write(id + "," + unit.repeat(MEGABYTE / 64 * (id == WIDEST_ROW ? WIDEST_MEGABYTES : 1)) + "\n");
                out.write(id == 200 ? BAD_ROW : "");
            }
        }
        return file;
    }

    /// Holds up the shard's first rows until no others move, as must happen if the stall holds up the reader.
    private static AtomicBoolean stallUntilAllWaits(Rig rig, Wiretap shard) {
        AtomicBoolean stalled = new AtomicBoolean();
        Semaphore moved = new Semaphore(0);
        rig.set(wire -> {
            if (!Step.SEND_ROWS.isOn(wire)) {
                return;
            }
            moved.release();
            if (wire.tap().equals(shard) && stalled.compareAndSet(false, true)) {
                while (moved.drainPermits() > 0) {
                    Thread.sleep(STANDSTILL);
                }
            }
        });
        return stalled;
    }
}
