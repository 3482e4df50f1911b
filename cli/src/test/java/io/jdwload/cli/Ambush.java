package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Fault.Timing;
import io.jdwload.sandbox.WorkerProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/// Carries out a [Fault] when its step comes by.
final class Ambush implements Wiretap.Trap {
    private static final Duration LATENESS = Duration.ofMillis(300);

    /// A load notes its checkpoint once a second.
    private static final Duration CHECKPOINT_WAIT = Duration.ofMillis(2_500);

    private final Fault fault;
    private final Scenario scenario;
    private final Rig rig;
    private final Warehouse warehouse;
    private final Supplier<Child> coordinator;
    private final AtomicInteger seen = new AtomicInteger();
    private final AtomicBoolean sprung = new AtomicBoolean();
    private final CompletableFuture<String> struck = new CompletableFuture<>();
    private final CompletableFuture<Void> over;

    Ambush(Fault fault, Scenario scenario, Rig rig, Warehouse warehouse, Supplier<Child> coordinator) {
        this.fault = fault;
        this.scenario = scenario;
        this.rig = rig;
        this.warehouse = warehouse;
        this.coordinator = coordinator;
        over = struck.thenRunAsync(this::revive, Thread::startVirtualThread);
    }

    /// Checks that the fault has struck, and gives the address of the worker or server that it killed.
    String awaitVictim() {
        assertThat(sprung).as("the load came to " + fault).isTrue();
        over.join();
        return struck.join();
    }

    @Override
    public void see(Wire wire) throws IOException, InterruptedException {
        if (fault.step().isOn(wire) && isDue() && sprung.compareAndSet(false, true)) {
            spring(wire);
        } else if (sprung.get() && Step.CLOSE_BOOK.isOn(wire)) {
            struck.join(); // A quick load must not outrun a fault that is on its way.
        }
    }

    /// These loads are over before a checkpoint is due, so their later commits are held up for one.
    private boolean isDue() throws InterruptedException {
        int count = seen.incrementAndGet();
        if (fault.step() != Step.COMMIT_PAST_CHECKPOINT) {
            return count == fault.occurrence();
        }
        String checkpointed = "SELECT count(*) FROM jdwload.load WHERE checkpoint_unconverted > 0";
        return count > scenario.lanes() * (Scenario.LEAST_BATCHES - 2)
                && Background.await(
                        CHECKPOINT_WAIT,
                        () -> sprung.get() || warehouse.control().number(checkpointed) > 0);
    }

    private void spring(Wire wire) throws IOException, InterruptedException {
        switch (fault.timing()) {
            case BEFORE -> strike(wire, wire::cut);
            case AFTER -> {
                try {
                    wire.awaitReply();
                } finally {
                    strike(wire, wire::cut);
                }
            }
            case LATE -> {
                strike(wire, wire::cutClient);
                Thread.sleep(LATENESS);
            }
            case SOON_AFTER ->
                CompletableFuture.delayedExecutor(
                                fault.delay().toMillis(), TimeUnit.MILLISECONDS, Thread::startVirtualThread)
                        .execute(() -> strike(wire, () -> {}));
        }
    }

    /// @param cut breaks the wire, which is for a victim at one of its ends
    private void strike(Wire wire, Runnable cut) {
        String address = "";
        boolean onWire = true;
        switch (fault.victim()) {
            case COORDINATOR -> coordinator.get().kill();
            case WORKER, WORKER_WITH_SPARE -> {
                WorkerProcess worker = rig.worker(scenario.workers() - 1);
                worker.kill();
                address = worker.address();
                onWire = wire.isWriter();
            }
            case SHARD, CONTROL -> {
                Wiretap tap = serverToKill(wire);
                tap.server().crash();
                address = tap.address();
                onWire = tap.equals(wire.tap());
            }
            case CONNECTION -> {
                if (fault.timing() == Timing.SOON_AFTER) {
                    rig.cutAll();
                }
            }
        }
        if (onWire) {
            cut.run();
        }
        struck.complete(address);
    }

    private Wiretap serverToKill(Wire wire) {
        if (fault.victim() == Fault.Victim.CONTROL) {
            return rig.control();
        }
        return rig.shards().contains(wire.tap()) ? wire.tap() : rig.shards().getLast();
    }

    private void revive() {
        if (fault.returns()) {
            rig.restartServers();
            if (fault.victim() == Fault.Victim.WORKER) {
                rig.worker(scenario.workers() - 1);
            }
        }
    }
}
