package io.jdwload.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RetriesTest {
    private static final Duration RETRY_FOR = Duration.ofMillis(20);

    private final Retries retries = new Retries(RETRY_FOR);

    @Test
    void aFailureBeforeAnyAttemptIsNotRetried() {
        assertThat(retries.nextPause()).isEmpty();
    }

    @Test
    void theTimeForRetriesRunsFromTheFailureHoweverLongAfterTheAttemptItComes() throws InterruptedException {
        retries.attemptEnded(true);
        Thread.sleep(RETRY_FOR.multipliedBy(2));
        assertThat(retries.nextPause()).contains(RETRY_FOR);

        Thread.sleep(RETRY_FOR.multipliedBy(2));
        assertThat(retries.nextPause()).isEmpty();
    }
}
