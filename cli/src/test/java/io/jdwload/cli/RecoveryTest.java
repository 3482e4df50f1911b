package io.jdwload.cli;

import static io.jdwload.cli.Fault.Timing.AFTER;
import static io.jdwload.cli.Fault.Timing.BEFORE;
import static io.jdwload.cli.Fault.Victim.CONNECTION;
import static io.jdwload.cli.Fault.Victim.COORDINATOR;
import static io.jdwload.cli.Warehouse.Kind.PLAIN;
import static io.jdwload.cli.Warehouse.Kind.SHARDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Fault.Victim;
import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.coordinator.plan.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What a user sees of particular faults. [CrashTest] checks the outcome of all the others.
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecoveryTest {
    private static final String NO_RETRY = "--retry-for=0";

    private static Rig rig;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        rig = new Rig(directory);
    }

    @AfterAll
    static void stop() throws IOException {
        rig.close();
    }

    private static Ordeal ordeal(Kind kind, Mode mode) throws IOException {
        return new Ordeal(rig, Scenario.of(kind, mode).withoutRefusals());
    }

    private static Ordeal killedBeforeTheDecision() throws Exception {
        Ordeal ordeal = ordeal(SHARDED, Mode.RELOAD);
        ordeal.suffer(Fault.at(COORDINATOR, BEFORE, Step.DECIDE));
        assertThat(ordeal.preparedTransactions()).isEqualTo(2);
        return ordeal;
    }

    private static Ordeal killedBetweenTheCommits() throws Exception {
        Ordeal ordeal = ordeal(SHARDED, Mode.RELOAD);
        ordeal.suffer(Fault.at(COORDINATOR, BEFORE, Step.COMMIT_PREPARED).number(2));
        assertThat(ordeal.preparedTransactions()).isEqualTo(1);
        return ordeal;
    }

    /// Loads one row from another file, and takes it out again.
    private static void loadSomethingElse(Ordeal ordeal) throws InterruptedException {
        Warehouse warehouse = ordeal.warehouse();
        ordeal.command(warehouse.loadArguments(warehouse.file("other.csv", "0,other\n")))
                .exits(0);
        assertThat(ordeal.preparedTransactions()).isZero();
        warehouse.control().execute("DELETE FROM t WHERE id = 0");
    }

    @Test
    void recoverRollsBackWhatWasNotDecided() throws Exception {
        Ordeal ordeal = killedBeforeTheDecision();

        ordeal.recover().says("ended 2 prepared transactions; nothing was committed");

        ordeal.assertUntouched();
        ordeal.warehouse().assertTidy();
    }

    @Test
    void recoverCommitsTheRestOfWhatWasDecided() throws Exception {
        Ordeal ordeal = killedBetweenTheCommits();

        ordeal.recover().says("ended 1 prepared transaction; it committed 5,939 rows");

        ordeal.assertLoaded();
        ordeal.load().exits(0).says("Resumed");
        ordeal.assertComplete();
    }

    @Test
    void theNextLoadOfTheTableSettlesEitherWayByItself() throws Exception {
        Ordeal undecided = killedBeforeTheDecision();
        loadSomethingElse(undecided);
        undecided.assertUntouched();

        Ordeal decided = killedBetweenTheCommits();
        loadSomethingElse(decided);
        decided.assertLoaded();
    }

    @ParameterizedTest
    @CsvSource({"COMMIT,FASTAPPEND", "PREPARE,APPEND", "DECIDE,UPSERT", "COMMIT_PREPARED,RELOAD"})
    void everyRowLandsOnceWhenACommitsReplyIsLost(Step step, Mode mode) throws Exception {
        Ordeal ordeal = ordeal(SHARDED, mode);

        ordeal.suffer(Fault.at(CONNECTION, AFTER, step)).exits(0).says("Trying again");

        ordeal.assertComplete();
    }

    @ParameterizedTest
    @CsvSource({"SHARD,0", "WORKER,1"})
    void aNodeThatStaysAwayIsRetriedAndThenNamed(Victim node, int workers) throws Exception {
        Ordeal ordeal = new Ordeal(rig, Scenario.of(SHARDED, Mode.APPEND).withWorkers(workers));

        Run run = ordeal.suffer(Fault.at(node, BEFORE, Step.SEND_ROWS).stayingAway(), "--retry-for=1s");

        run.exits(1).says("Trying again", "Cannot reach", "Nothing was committed");
        assertThat(ordeal.warehouse().bad()).doesNotExist();
        ordeal.assertSoundAfter(run);
    }

    @Test
    void aLoadIsClosedEvenIfTheConnectionBreaksAfterItsSummary() throws Exception {
        Ordeal ordeal = ordeal(PLAIN, Mode.APPEND);

        ordeal.suffer(Fault.at(CONNECTION, BEFORE, Step.CLOSE_BOOK)).exits(0);

        ordeal.assertComplete();
    }

    @Test
    void aLoadThatIsClosedJustAsTheNextComesToSettleItIsPassedOver() throws Exception {
        Ordeal ordeal = ordeal(PLAIN, Mode.APPEND);
        ordeal.suffer(Fault.at(CONNECTION, AFTER, Step.OPEN_BOOK)).exits(1);
        AtomicBoolean closed = new AtomicBoolean();
        rig.set(wire -> {
            if (wire.sql().contains("SET attempt = attempt + 1") && closed.compareAndSet(false, true)) {
                ordeal.warehouse().control().execute("UPDATE jdwload.load SET state = 'failed'");
            }
        });

        ordeal.load().exits(0);

        assertThat(ordeal.warehouse().control().number("SELECT count(*) FROM jdwload.load"))
                .isEqualTo(2);
        ordeal.assertComplete();
    }

    @Test
    void aRerunThatFailsWithAllCommittedLeavesNothingPrepared() throws Exception {
        Ordeal ordeal = ordeal(SHARDED, Mode.APPEND);
        ordeal.suffer(Fault.at(CONNECTION, AFTER, Step.DECIDE), NO_RETRY)
                .exits(1)
                .says("All was committed");

        ordeal.suffer(Fault.at(CONNECTION, AFTER, Step.PREPARE), NO_RETRY)
                .exits(1)
                .says("All was committed");

        assertThat(ordeal.preparedTransactions()).isZero();
    }

    @Test
    void aLoadBegunInPartsIsNotTakenForAllOrNothing() throws Exception {
        Ordeal ordeal = ordeal(SHARDED, Mode.APPEND);
        ordeal.suffer(Fault.at(CONNECTION, AFTER, Step.COMMIT), "-m", NO_RETRY).exits(1);

        ordeal.load().exits(1).says("it began with -m", "Part was committed");
    }

    @Test
    void aPreparedTransactionThatAnotherSessionCommitsFirstIsNoFailure() throws Exception {
        Ordeal ordeal = ordeal(SHARDED, Mode.APPEND);
        AtomicInteger forestalled = new AtomicInteger();
        rig.set(wire -> {
            if (Step.COMMIT_PREPARED.isOn(wire)) {
                ordeal.warehouse()
                        .stores()
                        .get(rig.shards().indexOf(wire.tap()))
                        .execute(wire.sql());
                forestalled.incrementAndGet();
            }
        });

        ordeal.load(NO_RETRY).exits(0);

        assertThat(forestalled).hasValue(2);
        ordeal.assertComplete();
    }

    /// Breaks every connection at the load's first commit, and lets `trap` see it ask for its turn again.
    private static Run loseTheTurn(Ordeal ordeal, Wiretap.Trap trap) throws IOException {
        AtomicInteger turns = new AtomicInteger();
        rig.set(wire -> {
            if (Step.COMMIT.isOn(wire) && turns.get() == 1) {
                wire.awaitReply();
                rig.cutAll();
            } else if (Step.TAKE_TURN.isOn(wire) && turns.incrementAndGet() == 2) {
                trap.see(wire);
            }
        });
        Run run = ordeal.load("--retry-for=10s");
        assertThat(turns).hasValueGreaterThan(1);
        return run;
    }

    @Test
    void aLoadGetsItsTurnBackThoughThatConnectionBreaksAgain() throws Exception {
        Ordeal ordeal = ordeal(PLAIN, Mode.FASTAPPEND);

        loseTheTurn(ordeal, Wire::cut).exits(0);

        ordeal.assertComplete();
    }

    @Test
    void aLoadThatAnotherCommandFinishedMeanwhileDoesNotAskToBeRunAgain() throws Exception {
        Ordeal ordeal = ordeal(PLAIN, Mode.FASTAPPEND);

        Run first = loseTheTurn(ordeal, _ -> ordeal.load());

        first.exits(4).says("taken over", "not known yet", "jdwload status");
        assertThat(first.out()).doesNotContain("Run it again");
        ordeal.assertComplete();
    }

    @ParameterizedTest
    @CsvSource({
        "INT,FASTAPPEND,COMMIT,5,Part was committed",
        // The last batches have been let through, and one of them never ends.
        "TERM,APPEND,PREPARE,2,Nothing was committed"
    })
    void aSignalStopsAStalledLoadWhichSaysWhatWasKept(String signal, Mode mode, Step step, int nth, String kept)
            throws Exception {
        Ordeal ordeal = ordeal(SHARDED, mode);
        AtomicInteger seen = new AtomicInteger();
        CountDownLatch stalled = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        rig.set(wire -> {
            if (step.isOn(wire) && seen.incrementAndGet() == nth) {
                stalled.countDown();
                ended.await();
            }
        });

        try (Child child = ordeal.loadInChild()) {
            stalled.await();
            child.signal(signal);
            Run run = child.await().exits(4).says("Interrupted.", kept);
            ended.countDown();

            assertThat(ordeal.preparedTransactions()).isZero();
            ordeal.assertSoundAfter(run);
        } finally {
            ended.countDown();
        }
        ordeal.load().exits(0);
        ordeal.assertComplete();
    }
}
