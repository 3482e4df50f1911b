package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// Each load here is stopped part of the way by a reject beyond its limit. [CrashTest] stops them by force.
class ResumeTest {
    private static final String EARLY_REJECTS = "x,early\n5,refused\n";
    private static final String INPUT = Warehouse.records(0, 5) + EARLY_REJECTS + Warehouse.records(6, 3_000)
            + "3000,refused\n" + Warehouse.records(3_001, 3_100);

    @TempDir
    Path directory;

    private Warehouse warehouse;
    private Path input;

    private void stopPartWay(Kind kind, String... ddl) {
        warehouse = new Warehouse(kind, directory)
                .table("id int, v text", "id", "ALTER TABLE t ADD CHECK (v <> 'refused')");
        warehouse.stores().forEach(store -> store.execute(ddl));
        input = warehouse.file("input.csv", INPUT);
        warehouse
                .load(input, "-M", "fastappend", "-b", "400", "--chunk-bytes", "200", "--connections", "2", "-rv", "2")
                .exits(3)
                .says("Part was committed", "Run it again");
        assertThat(warehouse.rows().size()).isBetween(1, 3_097);
    }

    private Run resume(String... flags) {
        return warehouse.load(
                input,
                Stream.concat(Stream.of("-M", "fastappend", "-rv", "3"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private String unfinishedId() {
        return warehouse.control().text("SELECT id FROM jdwload.load WHERE state = 'unfinished'");
    }

    private void assertEachRowOnce() {
        assertThat(warehouse.control().text("SELECT count(*) || ' ' || count(DISTINCT id) FROM t"))
                .isEqualTo("3098 3098");
    }

    @AfterEach
    void dropDatabases() {
        warehouse.close();
    }

    @ParameterizedTest
    @EnumSource
    void theSameCommandResumesWithOtherLimitsAndSizesAndAFinishedLoadLoadsAgain(Kind kind) throws IOException {
        stopPartWay(kind);
        warehouse.run("status").exits(0).says("unfinished", "fastappend");

        resume("-b", "777", "--chunk-bytes", "333").exits(0).says("Resumed", "3,101 read = 3,098 loaded + 3 rejected");

        assertEachRowOnce();
        assertThat(Files.readString(warehouse.bad())).isEqualTo(EARLY_REJECTS + "3000,refused\n");
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("input.csv", "t.bad", "t.bad.reason");
        }
        warehouse.assertTidy();
        warehouse.run("status").exits(0).says("finished", "3,098");
        resume().exits(0);
        assertThat(warehouse.rows()).hasSize(2 * 3_098);
    }

    @ParameterizedTest
    @EnumSource
    void changedInputOfTheSameNameSizeAndAgeIsRefused(Kind kind) throws IOException {
        stopPartWay(kind);
        List<String> kept = warehouse.rows();
        FileTime modified = Files.getLastModifiedTime(input);
        Files.setLastModifiedTime(warehouse.file("input.csv", INPUT.replace("v1", "w1")), modified);

        resume().exits(1).says("the input has changed", "abandon " + unfinishedId());
        assertThat(warehouse.rows()).isEqualTo(kept);
    }

    @ParameterizedTest
    @CsvSource({"-E,other options", "--drop-duplicates,other options", "--timezone=Asia/Tokyo,other options"})
    void changedOptionsAreRefused(String flag, String reason) {
        stopPartWay(Kind.PLAIN);
        resume(flag).exits(1).says(reason);
        warehouse.load(input, "-rv", "3").exits(1).says("it began with -M fastappend", "Part was committed");
    }

    @ParameterizedTest
    @EnumSource
    void aTruncatedTableIsRefusedUntilTheLoadIsAbandoned(Kind kind) {
        stopPartWay(kind);
        warehouse.control().execute("TRUNCATE t");
        resume().exits(1).says("truncated");

        warehouse.run("abandon", unfinishedId().substring(0, 8)).exits(0);
        resume().exits(0);
        assertEachRowOnce();
    }

    @Test
    void aRecreatedTableIsRefused() {
        stopPartWay(Kind.PLAIN);
        warehouse.control().execute("DROP TABLE t", "CREATE TABLE t (id int, v text)");
        resume().exits(1).says("recreated");
    }

    @Test
    void anUnloggedTableEmptiedByACrashIsRefused() {
        stopPartWay(Kind.SHARDED, "ALTER TABLE t SET UNLOGGED");
        warehouse.stores().getLast().server().crash();
        warehouse.stores().getLast().server().restart();
        resume().exits(1).says("emptied by a crash");
    }

    @Test
    void aLostJournalIsRefusedRatherThanLosingItsRejects() throws IOException {
        stopPartWay(Kind.PLAIN);
        Files.move(directory.resolve("t.bad.journal-" + unfinishedId()), directory.resolve("elsewhere"));
        resume().exits(1).says("rejects are missing");
    }

    @ParameterizedTest
    @EnumSource
    void theRemainderOfAnAbandonedLoadIsExactlyWhatIsNotInTheTable(Kind kind) throws IOException {
        stopPartWay(kind);
        Set<String> loaded = Set.copyOf(warehouse.control().column("SELECT id || ',' || v FROM t"));
        Path remainder = directory.resolve("rest.csv");

        warehouse
                .run("abandon", unfinishedId(), "--remainder", remainder.toString())
                .exits(0)
                .says("committed %,d rows".formatted(loaded.size()));

        assertThat(Files.readAllLines(remainder))
                .isEqualTo(
                        INPUT.lines().filter(record -> !loaded.contains(record)).toList());
        warehouse.assertTidy();
        warehouse.run("status").says("abandoned");
    }

    @Test
    void anotherFileLoadsWhileOneIsUnfinished() {
        stopPartWay(Kind.PLAIN);
        warehouse.load(warehouse.file("other.csv", "-1,other\n")).exits(0);
        warehouse.run("recover").exits(0).says(unfinishedId(), "To finish it");
        resume().exits(0);
        assertThat(warehouse.rows()).hasSize(3_099);
    }
}
