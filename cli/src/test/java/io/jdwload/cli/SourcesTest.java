package io.jdwload.cli;

import static io.jdwload.cli.Warehouse.records;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.sandbox.Programs;
import io.jdwload.testkit.SharedData;
import io.jdwload.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Loads from archives, pipes and commands.
@Timeout(120)
class SourcesTest {
    private static final String REJECTS = "x,early\n5,refused\n1500,refused\n1501,refused\n2000,refused\n";
    private static final String INPUT = "id,v\n" + records(0, 5) + "x,early\n5,refused\n" + records(6, 1_500)
            + "1500,refused\n1501,refused\n" + records(1_502, 2_000) + "2000,refused\n" + records(2_001, 2_100);
    private static final String[] SMALL_BATCHES = {
        "-M", "fastappend", "-b", "400", "--chunk-bytes", "500", "--connections", "2"
    };

    @TempDir
    Path directory;

    private Warehouse warehouse;

    private enum Form {
        GZIP,
        ZSTD,
        STANDARD_INPUT,
        NAMED_PIPE,
        COMMAND
    }

    private void create(Kind kind) {
        warehouse = new Warehouse(kind, directory)
                .table("id int, v text", "id", "ALTER TABLE t ADD CHECK (v <> 'refused')");
    }

    @AfterEach
    void dropDatabases() {
        warehouse.close();
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    private Path archive(Form form, String text) throws IOException {
        return Files.write(
                directory.resolve("input"), form == Form.ZSTD ? Zstd.compress(text.getBytes(UTF_8)) : gzip(text));
    }

    private Path namedPipe() {
        Path pipe = directory.resolve("pipe");
        Programs.run("make a pipe", new ProcessBuilder("mkfifo", pipe.toString()));
        return pipe;
    }

    private Run fromCommand(String command, String... flags) {
        return warehouse.run(with(
                flags,
                "--from-command",
                command,
                "-T",
                "t",
                "-R",
                warehouse.bad().toString()));
    }

    private Run fromStandardInput(String text, String... flags) {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream(text.getBytes(UTF_8)));
        try {
            return warehouse.load(Path.of("-"), flags);
        } finally {
            System.setIn(original);
        }
    }

    private Run load(Form form, String text, String... flags) throws IOException {
        return switch (form) {
            case GZIP, ZSTD -> warehouse.load(archive(form, text), flags);
            case STANDARD_INPUT -> fromStandardInput(text, flags);
            case COMMAND -> fromCommand("cat '" + archive(Form.ZSTD, text) + "'", flags);
            case NAMED_PIPE -> {
                Path pipe = namedPipe();
                Background.call(() -> Files.write(pipe, gzip(text)));
                yield warehouse.load(pipe, flags);
            }
        };
    }

    private static String[] with(String[] flags, String... more) {
        return Stream.concat(Stream.of(flags), Stream.of(more)).toArray(String[]::new);
    }

    private String counts() {
        return warehouse.control().text("SELECT count(*) || ' ' || count(DISTINCT id) FROM t");
    }

    private String unfinishedId() {
        return warehouse.control().text("SELECT id FROM jdwload.load WHERE state = 'unfinished'");
    }

    @ParameterizedTest
    @EnumSource
    void rowsThatAServerRefusesComeBackByteForByte(Form form) throws IOException {
        create(Kind.PLAIN);
        load(form, INPUT, with(SMALL_BATCHES, "-rv", "5")).exits(0).says("2,101 read = 2,096 loaded + 5 rejected");
        assertThat(counts()).isEqualTo("2096 2096");
        assertThat(warehouse.bad()).hasContent("id,v\n" + REJECTS);
        assertThat(warehouse.reasons()).startsWith("7 INVALID_VALUE", "8 CHECK_VIOLATION", "1503 CHECK_VIOLATION");
        warehouse.assertTidy();
    }

    @Test
    void manyRefusalsOfSeveralShardsAreMergedIntoInputOrder() throws IOException {
        create(Kind.SHARDED);
        String refused = records(10, 9_000).replaceAll("v\\d+", "refused");
        load(Form.GZIP, records(0, 10) + refused, "-rv", "9000", "--chunk-bytes", "5000")
                .exits(0);
        assertThat(warehouse.bad()).hasContent(refused);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void anArchiveResumesWithTheSameRangeOfRows(Form form) throws IOException {
        create(Kind.PLAIN);
        Path input = archive(form, INPUT);
        String[] flags = with(SMALL_BATCHES, "--first-row", "3", "--last-row", "2051");
        warehouse.load(input, with(flags, "-rv", "4")).exits(3).says("Part was committed");

        warehouse.load(input, with(SMALL_BATCHES, "-rv", "5")).exits(1).says("other options");
        warehouse.load(input, with(flags, "-rv", "5")).exits(0).says("Resumed", "2,049 read", "52 records outside");

        assertThat(counts()).isEqualTo("2044 2044");
        assertThat(warehouse.control().text("SELECT min(id) || ' ' || max(id) FROM t"))
                .isEqualTo("2 2049");
        assertThat(warehouse.bad()).hasContent("id,v\n" + REJECTS);
    }

    @Test
    void theRemainderOfAnArchiveIsItsTextThatIsNotInTheTable() throws IOException {
        create(Kind.PLAIN);
        load(Form.GZIP, INPUT, with(SMALL_BATCHES, "-rv", "4")).exits(3);
        Set<String> loaded = Set.copyOf(warehouse.control().column("SELECT id || ',' || v FROM t"));
        Path remainder = directory.resolve("rest.csv");

        warehouse
                .run("abandon", unfinishedId(), "--remainder", remainder.toString())
                .exits(0);

        assertThat(loaded).isNotEmpty();
        assertThat(Files.readAllLines(remainder))
                .isEqualTo(
                        INPUT.lines().filter(record -> !loaded.contains(record)).toList());
    }

    @Test
    void anArchiveThatEndsEarlyOrACommandThatFailsCommitsNothing() throws IOException {
        create(Kind.PLAIN);
        byte[] whole = gzip(records(0, 20_000));
        Path cut = Files.write(directory.resolve("cut.gz"), Arrays.copyOf(whole, whole.length - 6));
        warehouse.load(cut).exits(1).says("cut.gz cannot be unpacked (it ends early)", "Nothing was committed");

        Run failed = fromCommand(
                "cat '" + archive(Form.GZIP, records(0, 20_000)) + "'; sleep 0.5; exit 9 # secret", SMALL_BATCHES);
        failed.exits(1).says("exited with 9", "Nothing was committed");

        assertThat(warehouse.rows()).isEmpty();
        assertThat(failed.out() + failed.err() + warehouse.control().column("SELECT l::text FROM jdwload.load l"))
                .doesNotContain("secret");
    }

    @Test
    void thePublicArchivesLoadWhole() {
        warehouse = new Warehouse(Kind.PLAIN, directory)
                .table(
                        "chrom text, pos int, id text, ref text, alt text, qual int, filter text, info text, format text,"
                                + " sample1 text, sample2 text, sample3 text, sample4 text",
                        "pos");
        warehouse.load(SharedData.path("duckdb/bgzf.gz"), "-fh", "1").exits(0).says("Loaded 7 rows");
        warehouse
                .load(SharedData.path("duckdb/concat.gz"), "-fh", "1", "-se")
                .exits(0)
                .says("Loaded 14 rows");
    }

    @Test
    void aPipeThatStopsPartWayHasCommittedNothingAndIsNoObstacle() {
        create(Kind.PLAIN);
        fromStandardInput(INPUT, with(SMALL_BATCHES, "-rv", "4")).exits(3).says("Nothing was committed");
        fromStandardInput(INPUT, with(SMALL_BATCHES, "-rv", "5")).exits(0).says("a pipe cannot be resumed");
        assertThat(counts()).isEqualTo("2096 2096");
    }

    /// The report cannot be written, which leaves the load as a crash between its commit and its summary does.
    private void commitWithoutSummary(String text, String... flags) throws IOException {
        Path report = directory.resolve("report");
        fromCommand(
                        "rm '%s'; mkdir '%s'; ".formatted(report, report) + printing(text),
                        with(flags, "--report", report.toString()))
                .exits(4);
        Files.delete(report);
    }

    private String printing(String text) {
        return "cat '" + warehouse.file("sent", text) + "'";
    }

    @Test
    void onlyTheSameBytesFinishAPipesLoadThatCommittedAndNeverReported() throws IOException {
        create(Kind.SHARDED);
        String sent = INPUT + records(3_000, 4_000);
        commitWithoutSummary(sent, "-rv", "5");
        warehouse
                .run("abandon", unfinishedId(), "--remainder", directory + "/rest")
                .exits(2)
                .says("from a pipe");

        fromCommand(printing("-1,other\n")).exits(0).says("Loaded 1 row", "from other input");
        fromCommand(printing(INPUT + records(4_000, 5_000)), "-rv", "5")
                .exits(0)
                .says("Reading all input first");
        assertThat(counts()).isEqualTo("6193 4097");

        fromCommand(printing(sent), "-rv", "5").exits(0).says("Resumed", "3,101 read = 3,096 loaded + 5 rejected");
        assertThat(counts()).isEqualTo("6193 4097");
        assertThat(warehouse.bad()).hasContent("id,v\n" + REJECTS);
        warehouse.assertTidy();
    }

    @Test
    void aPipesReloadIsRepeatedAfterOtherInput() throws IOException {
        create(Kind.PLAIN);
        commitWithoutSummary("1,a\n", "-M", "reload");
        fromCommand(printing("2,b\n"), "-M", "reload").exits(0).says("It is closed now");
        fromCommand(printing("1,a\n"), "-M", "reload").exits(0);
        assertThat(warehouse.rows()).containsExactly("(1,a)");
    }

    @Test
    void pastTheSpoolLimitOnlyWhatNeedsTheInputAgainFails() throws IOException {
        create(Kind.PLAIN);
        String large = records(0, 5_000).replace("v", "v".repeat(1_000));
        String[] noSpool = {"--spool-limit", "0", "-rv", "1"};
        fromCommand(printing(large + "-1,refused\n"), noSpool).exits(1).says("refused a row", "Raise --spool-limit");

        commitWithoutSummary(large, noSpool);
        fromCommand(printing(large), noSpool).exits(0).says("Resumed");
        assertThat(counts()).isEqualTo("5000 5000");

        commitWithoutSummary(large, noSpool);
        fromCommand(printing(large + "-1,more\n"), noSpool).exits(1).says("the same command again will work");
        fromCommand(printing(large + "-1,more\n"), noSpool).exits(0);
    }

    /// With one record the load is still waiting to see the layout; with many it is writing.
    @ParameterizedTest
    @ValueSource(ints = {1, 5_000})
    void aShardThatIsLostWhileThePipeIsSilentIsNamed(int sent) throws Exception {
        create(Kind.SHARDED);
        TestDatabase shard = warehouse.stores().getLast();
        Path pipe = namedPipe();
        CompletableFuture<Run> load =
                Background.call(() -> warehouse.load(pipe, "--retry-for", "1", "--chunk-bytes", "500"));
        try (OutputStream writer = holdOpen(pipe)) {
            writer.write(records(0, sent).getBytes(UTF_8));
            awaitSessions(shard, sent == 1 ? "query = 'SELECT'" : "state = 'idle in transaction'");
            shard.server().crash();
            writer.write("-2,b\n".getBytes(UTF_8));

            load.get().exits(1).says(shard.server().address());
        } finally {
            shard.server().restart();
        }
        assertThat(warehouse.rows()).isEmpty();
        assertThat(warehouse.bad()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5_000})
    void connectionsThatAreLostWhileThePipeIsSilentCostNoRow(int sent) throws Exception {
        create(Kind.SHARDED);
        TestDatabase shard = warehouse.stores().getLast();
        Path pipe = namedPipe();
        CompletableFuture<Run> load = Background.call(() -> warehouse.load(pipe, "--chunk-bytes", "500"));
        try (OutputStream writer = holdOpen(pipe)) {
            writer.write(records(0, sent).getBytes(UTF_8));
            awaitSessions(shard, sent == 1 ? "query = 'SELECT'" : "state = 'idle in transaction'");
            shard.execute("SELECT pg_terminate_backend(pid) " + sessions("true"));
            awaitSessions(shard, "backend_start > '" + shard.text("SELECT now()") + "'");
            writer.write("-2,b\n".getBytes(UTF_8));
        }
        load.get().exits(0).says("Trying again");
        assertThat(counts()).isEqualTo((sent + 1) + " " + (sent + 1));
    }

    /// Opening it to read as well does not wait for a load that may never come.
    private static OutputStream holdOpen(Path pipe) throws IOException {
        return Channels.newOutputStream(FileChannel.open(pipe, StandardOpenOption.READ, StandardOpenOption.WRITE));
    }

    private static String sessions(String condition) {
        return "FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'jdwload%' AND pid <> pg_backend_pid() AND "
                + condition;
    }

    private static void awaitSessions(TestDatabase database, String condition) throws InterruptedException {
        assertThat(Background.await(
                        Duration.ofSeconds(30), () -> database.number("SELECT count(*) " + sessions(condition)) > 0))
                .as(condition)
                .isTrue();
    }

    @Test
    void aSignalStopsALoadWhoseCommandIsSilentAndEndsTheCommand() throws Exception {
        create(Kind.PLAIN);
        Path id = directory.resolve("id");
        String command = "echo 1,a; echo $$ > '%s.new'; mv '%s.new' '%s'; exec sleep 600".formatted(id, id, id);
        try (Child load = new Child(
                List.of(),
                warehouse.control().environment(),
                "--from-command",
                command,
                "-T",
                "t",
                "-R",
                warehouse.bad().toString())) {
            assertThat(Background.await(Duration.ofSeconds(60), () -> Files.exists(id)))
                    .isTrue();
            load.signal("INT");
            load.await().exits(4).says("Interrupted");
        }
        assertThat(ProcessHandle.of(Long.parseLong(Files.readString(id).strip())))
                .isEmpty();
    }
}
