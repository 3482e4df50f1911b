package io.jdwload.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private final Results results = new Results(List.of("ours", "theirs"));

    @Test
    void contendersAreComparedByTheirMedians() {
        Stream.of(9.0, 1.0, 2.0).forEach(seconds -> results.add("ours", taking(seconds)));
        Stream.of(4.0, 6.0).forEach(seconds -> results.add("theirs", taking(seconds)));

        assertThat(results.table())
                .containsPattern("ours +2.00 +\\(1.00x\\)")
                .containsPattern("theirs +5.00 +\\(2.50x\\)");
    }

    @Test
    void aContenderThatFailedOnceGetsNoFigures() {
        results.add("ours", taking(1));
        results.add("theirs", taking(4));

        results.fail("ours", "Wrong result");

        assertThat(results.allVerified()).isFalse();
        assertThat(results.table())
                .containsPattern("ours +FAILED: Wrong result")
                .doesNotContain("x)");
    }

    private static Measurement taking(double seconds) {
        return new Measurement(seconds, 1, 1, 100, List.of());
    }
}
