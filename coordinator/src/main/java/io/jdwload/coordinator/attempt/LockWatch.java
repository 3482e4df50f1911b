package io.jdwload.coordinator.attempt;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.postgres.session.Writers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Looks for writers that wait for a lock. The servers cannot see a wait that runs through jdwload itself.
final class LockWatch {
    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final Duration WORTH_A_NOTICE = Duration.ofSeconds(1);

    private final Setting setting;
    private final Every looks = new Every(INTERVAL);
    private @Nullable Instant waitingSince;
    private boolean noticed;
    private boolean selfWait;

    LockWatch(Setting setting) {
        this.setting = setting;
    }

    void check() {
        if (!looks.isDue()) {
            return;
        }
        List<Login> logins = setting.survey().logins();
        List<Optional<Writers.Wait>> waits = setting.servers()
                .callEach(
                        logins,
                        connection ->
                                Writers.worstWait(connection, setting.book().id()));
        if (waits.stream().allMatch(Optional::isEmpty)) {
            waitingSince = null;
            noticed = false;
        }
        for (int server = 0; server < logins.size(); server++) {
            Address address = logins.get(server).address();
            waits.get(server).ifPresent(wait -> judge(wait, address));
        }
    }

    boolean foundSelfWait() {
        return selfWait;
    }

    private void judge(Writers.Wait wait, Address server) {
        if (wait.onOurselves()) {
            selfWait = true;
            throw new Failure(
                    Failure.Kind.TRANSIENT,
                    "The load's connections to " + server
                            + " were waiting for each other. If that recurs, add --connections 1,"
                            + " and look for keys or triggers that tie its tables together.");
        }
        if (waitingSince == null) {
            waitingSince = Instant.now();
        }
        Duration waited = Duration.between(waitingSince, Instant.now());
        String lock = "a lock on " + server + " held by " + wait.holder();
        if (waited.compareTo(setting.plan().tuning().lockTimeout()) >= 0) {
            throw Failure.failed("Gave up waiting for " + lock + ". End that transaction, or raise --lock-timeout.");
        }
        if (!noticed && waited.compareTo(WORTH_A_NOTICE) >= 0) {
            noticed = true;
            setting.listener().notice("Waiting for " + lock + ".");
        }
    }
}
