package io.jdwload.coordinator.attempt;

import io.jdwload.coordinator.plan.LockWait;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.postgres.session.Writers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// Looks for writers that wait for a lock. The servers cannot see a wait that runs through jdwload itself.
final class LockWatch {
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final Setting setting;
    private final Every looks = new Every(INTERVAL);
    private final LockWait lockWait;
    private boolean selfWait;

    LockWatch(Setting setting) {
        this.setting = setting;
        lockWait = new LockWait(setting.plan().tuning(), setting.listener());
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
            lockWait.ended();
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
        lockWait.goesOn(server, wait.holder());
    }
}
