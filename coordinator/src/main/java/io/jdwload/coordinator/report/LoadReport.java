package io.jdwload.coordinator.report;

import io.jdwload.coordinator.plan.Mode;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.ledger.LoadEntry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// How a load ended. The counts cover all of its runs; after a failure, all but the rejects cover only what is
/// committed.
///
/// @param id null if the load ended before it had one
/// @param failure null if it completed
/// @param hasLedger whether the same command can carry on from what is committed
/// @param rowsLoadedNow the rows loaded by this run alone
/// @param skippedLines title and header lines
/// @param skippedRecords those outside `--first-row` and `--last-row`, which do not count as read
/// @param details how the input was read and the table written, by topic
public record LoadReport(
        @Nullable UUID id,
        String table,
        Mode mode,
        @Nullable Failure failure,
        Committed committed,
        boolean hasLedger,
        Counts counts,
        long rowsLoadedNow,
        long skippedLines,
        long skippedRecords,
        long inputBytes,
        Duration elapsed,
        RejectSummary rejects,
        List<Share> shares,
        Map<String, String> details) {

    public enum Committed {
        NONE,
        PART,
        ALL,
        UNKNOWN
    }

    /// In a completed load, `read` is the sum of the others.
    public record Counts(long read, long loaded, long rejected, long superseded, long filtered) {
        public static Counts of(long read, long rejected, RowCounts rows) {
            return new Counts(read, rows.loaded(), rejected, rows.superseded(), rows.filtered());
        }

        public boolean addUp() {
            return read == loaded + rejected + superseded + filtered;
        }

        public LoadEntry.Totals totals() {
            return new LoadEntry.Totals(read, loaded, rejected);
        }
    }

    /// The rows loaded into one distribution.
    public record Share(Address server, TableName table, long loaded) {}
}
