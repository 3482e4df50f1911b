package io.jdwload.coordinator.plan;

import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.session.TableLocks;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One wait for someone else's lock, which names the holder and has a limit.
public final class LockWait {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration WORTH_A_NOTICE = Duration.ofSeconds(1);

    private final Duration limit;
    private final LoadListener listener;
    private @Nullable Instant since;
    private boolean noticed;

    public LockWait(Tuning tuning, LoadListener listener) {
        this.limit = tuning.lockTimeout();
        this.listener = listener;
    }

    /// Returns once the table's definition can be read. A query that waited for that could not say for whom.
    public void untilReadable(Servers servers, Login login, TableName table, Cancellation cancellation) {
        while (true) {
            Optional<String> holder = servers.call(login, connection -> TableLocks.exclusiveHolder(connection, table));
            if (holder.isEmpty()) {
                ended();
                return;
            }
            goesOn(login.address(), holder.get());
            cancellation.pause(POLL);
        }
    }

    /// Notes that the lock is still held, and fails if it has been for too long.
    public void goesOn(Address server, String holder) {
        if (since == null) {
            since = Instant.now();
        }
        Duration waited = Duration.between(since, Instant.now());
        String lock = "a lock on " + server + " held by " + holder;
        if (waited.compareTo(limit) >= 0) {
            throw Failure.failed("Gave up waiting for " + lock + ". End that transaction, or raise --lock-timeout.");
        }
        if (!noticed && waited.compareTo(WORTH_A_NOTICE) >= 0) {
            noticed = true;
            listener.notice("Waiting for " + lock + ".");
        }
    }

    public void ended() {
        since = null;
        noticed = false;
    }
}
