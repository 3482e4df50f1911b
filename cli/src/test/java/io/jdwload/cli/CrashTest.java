package io.jdwload.cli;

import io.jdwload.cli.Fault.Victim;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Kills real processes under running loads. `docs/testing.md` tells how to soak, and how to replay a seed.
class CrashTest {
    private static final long FIRST_SEED = Long.getLong("jdwload.seed", 0);

    /// By default, as many as it takes to strike at every step once.
    private static final int KILLS = Integer.getInteger("jdwload.kills", 15);

    private static final Duration HANG = Duration.ofSeconds(90);
    private static final Map<Victim, Integer> STRUCK = new EnumMap<>(Victim.class);

    private static Rig rig;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        rig = new Rig(directory);
    }

    @AfterAll
    static void stop() throws IOException {
        System.out.println("Faults from seed " + FIRST_SEED + ": " + STRUCK);
        rig.close();
    }

    @TestFactory
    Stream<DynamicTest> everyRowAndRejectLandsOnceThroughAnyCrash() {
        List<Trial> trials = new ArrayList<>();
        for (int kills = 0; kills < KILLS; ) {
            trials.add(Trial.of(FIRST_SEED + trials.size()));
            kills += trials.getLast().faults().getFirst().victim() == Victim.CONNECTION ? 0 : 1;
        }
        return trials.stream().map(trial -> DynamicTest.dynamicTest("seed " + trial.seed(), () -> play(trial)));
    }

    private static void play(Trial trial) {
        try {
            Assertions.assertTimeoutPreemptively(
                    HANG, () -> trial.play(rig, fault -> STRUCK.merge(fault.victim(), 1, Integer::sum)));
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(trial + ": " + e.getMessage(), e);
        }
    }
}
