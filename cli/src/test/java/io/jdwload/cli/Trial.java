package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Fault.Timing;
import io.jdwload.cli.Fault.Victim;
import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.coordinator.plan.Mode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// A scenario, its faults and what the user does about them, all drawn from one seed. Consecutive seeds go through
/// every step with every victim.
///
/// @param faults the first run's, and perhaps one for the rerun
record Trial(long seed, Scenario scenario, List<Fault> faults, Sequel sequel) {
    /// What comes between a run and the next.
    enum Sequel {
        NOTHING,
        LOOK,
        RECOVER
    }

    private record Cell(Step step, Victim victim) {}

    private static final List<Cell> GRID = grid();
    private static final int KILLED = 128 + 9;
    private static final int LONGEST_DELAY_MILLIS = 250;

    /// Every run comes to these steps, however little it has left to load.
    private static final List<Step> RERUN_STEPS = List.of(Step.MOVE_FENCE, Step.LIST_PREPARED, Step.CLOSE_BOOK);

    static Trial of(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Cell cell = GRID.get(Math.floorMod(seed, GRID.size()));
        Scenario scenario = Stream.generate(() -> scenario(random, cell.victim()))
                .filter(candidate -> cell.step().timesIn(candidate) > 0)
                .findFirst()
                .orElseThrow();
        List<Fault> faults =
                new ArrayList<>(List.of(fault(random, cell, cell.step().timesIn(scenario))));
        if (random.nextInt(4) == 0) {
            Victim victim = pick(random, List.of(Victim.COORDINATOR, Victim.CONTROL, Victim.CONNECTION));
            faults.add(fault(random, new Cell(pick(random, RERUN_STEPS), victim), 1));
        }
        return new Trial(seed, scenario, faults, pick(random, List.of(Sequel.values())));
    }

    /// Each stretch of the grid has every step once, and the victims in turn.
    private static List<Cell> grid() {
        List<Cell> cells = new ArrayList<>();
        List<Victim> victims = new ArrayList<>(List.of(Victim.values()));
        for (int round = 0; round < victims.size(); round++) {
            for (Step step : Step.values()) {
                Victim victim = victims.get((cells.size() % Step.values().length + round) % victims.size());
                boolean idle = isWorker(victim) && Step.DECIDE.isBefore(step);
                cells.add(new Cell(step, idle ? Victim.COORDINATOR : victim));
            }
        }
        return cells;
    }

    private static Scenario scenario(SplittableRandom random, Victim victim) {
        Mode mode = pick(random, List.of(Mode.values()));
        return new Scenario(
                victim == Victim.SHARD ? Kind.SHARDED : pick(random, List.of(Kind.values())),
                mode,
                mode != Mode.FASTAPPEND && random.nextInt(3) == 0,
                mode == Mode.UPSERT || random.nextInt(3) == 0,
                random.nextInt(1, 3),
                pick(random, List.of(0, Scenario.LINES / 2, Scenario.NO_REFUSALS)),
                switch (victim) {
                    case WORKER -> 1;
                    case WORKER_WITH_SPARE -> 2;
                    case COORDINATOR, SHARD, CONTROL, CONNECTION -> random.nextInt(3);
                });
    }

    private static Fault fault(SplittableRandom random, Cell cell, int occurrences) {
        List<Timing> timings = new ArrayList<>(List.of(Timing.BEFORE, Timing.AFTER));
        if (cell.victim() != Victim.SHARD && cell.victim() != Victim.CONTROL) {
            timings.add(Timing.LATE);
        }
        if (cell.step().isBefore(Step.CLOSE_BOOK)) {
            timings.add(Timing.SOON_AFTER);
        }
        Timing timing = pick(random, timings);
        return new Fault(
                cell.victim(),
                cell.step(),
                random.nextInt(occurrences) + 1,
                timing,
                Duration.ofMillis(timing == Timing.SOON_AFTER ? random.nextInt(LONGEST_DELAY_MILLIS) : 0),
                random.nextBoolean());
    }

    private static boolean isWorker(Victim victim) {
        return victim == Victim.WORKER || victim == Victim.WORKER_WITH_SPARE;
    }

    private static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /// Plays the trial to a complete load, and tells `onStruck` of each fault. A load that finishes needs no rerun.
    void play(Rig rig, Consumer<Fault> onStruck) throws IOException, InterruptedException {
        Ordeal ordeal = new Ordeal(rig, scenario);
        for (int index = 0; index < faults.size(); index++) {
            Fault fault = faults.get(index);
            Run run = ordeal.suffer(fault, "--retry-for", fault.passes() ? "30s" : "0");
            onStruck.accept(fault);
            // Until rows flow, a failure is taken for a mistake and is not retried.
            if (index == 0 && fault.passes() && Step.MOVE_FENCE.isBefore(fault.step())) {
                run.exits(0);
                ordeal.assertSoundAfter(run);
                ordeal.assertComplete();
                return;
            }
            if (followUp(ordeal, run)) {
                ordeal.recover();
                ordeal.assertComplete();
                return;
            }
        }
        ordeal.assertSoundAfter(ordeal.load().exits(0));
        ordeal.assertComplete();
    }

    /// Says whether the load is closed. One that was stopped just after its summary may not be, and is run again.
    private boolean followUp(Ordeal ordeal, Run run) throws IOException, InterruptedException {
        boolean delivered = run.out().startsWith("Loaded");
        assertThat(run.exitCode()).as(run.toString()).isIn(delivered ? List.of(0, KILLED) : List.of(1, 4, KILLED));
        if (sequel == Sequel.RECOVER) {
            ordeal.recover();
        }
        // A prepared reload would lock us out.
        if ((delivered || sequel != Sequel.NOTHING) && ordeal.preparedTransactions() == 0) {
            ordeal.assertSoundAfter(run);
        }
        return delivered && ordeal.isClosed();
    }
}
