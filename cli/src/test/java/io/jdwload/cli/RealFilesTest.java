package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.sandbox.WorkerProcess;
import io.jdwload.testkit.ShardedDatabase;
import io.jdwload.testkit.SharedData;
import io.jdwload.testkit.TestDatabase;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

class RealFilesTest {
    private static final List<WorkerProcess> WORKERS = new ArrayList<>();

    /// A file of ../shared/data with the answers in its SOURCE.txt. The checksum is of the records in file order.
    record RealFile(String name, char delimiter, boolean header, int columns, long rows, String md5) {}

    private static final List<RealFile> FILES = List.of(
            new RealFile("real-ourairports/runways.csv", ',', true, 20, 48_184, "96ffd027497164a3db863b123c633fcb"),
            new RealFile("real-ourairports/regions.csv", ',', true, 8, 3_987, "3cb3e336a883d7035c8ef986c49105d9"),
            new RealFile(
                    "real-538-riddler/castle-solutions.csv", ',', true, 11, 1_349, "4f72f69fb65984bfb24d9157f6ad9dc9"),
            new RealFile("pgloader/track.csv", ',', false, 9, 3_503, "52f6521c4e3ce34b138cb2a23b98954f"),
            new RealFile(
                    "pgloader/2013_Gaz_113CDs_national.txt", '\t', true, 8, 440, "54616e4f1b10284e25b5fb0b9f0c890b"));

    @TempDir
    Path directory;

    @BeforeAll
    static void startOneWorkerForEachShard() {
        try (ShardedDatabase cluster = ShardedDatabase.create(2)) {
            cluster.shards()
                    .forEach(shard ->
                            WORKERS.add(WorkerProcess.start(cluster.control().server(), shard.server())));
        }
    }

    @AfterAll
    static void stopWorkers() {
        WORKERS.forEach(WorkerProcess::close);
    }

    static Stream<Object[]> everyWay() {
        return FILES.stream()
                .flatMap(file -> Stream.of(Warehouse.Kind.values())
                        .flatMap(kind -> Stream.of(false, true).map(remote -> new Object[] {file, kind, remote})));
    }

    @ParameterizedTest
    @MethodSource("everyWay")
    void loadsWithItsStatedCountAndChecksumAndEveryRowIsFoundByKey(RealFile file, Warehouse.Kind kind, boolean remote)
            throws Exception {
        Path path = SharedData.path(file.name());
        List<String> names = IntStream.rangeClosed(1, file.columns())
                .mapToObj(number -> "c" + number)
                .toList();
        String list = String.join(", ", names);
        String columns = String.join(" text, ", names) + " text";
        try (Warehouse warehouse = new Warehouse(kind, directory).table(columns, "c1", "CREATE INDEX ON t (c1)")) {
            TestDatabase control = warehouse.control();
            String workers =
                    remote ? WORKERS.stream().map(WorkerProcess::address).collect(Collectors.joining(",")) : "";

            warehouse
                    .load(
                            path,
                            "-M",
                            "fastappend",
                            "-b",
                            "5000",
                            "-E",
                            "-fh",
                            file.header() ? "1" : "0",
                            "--workers",
                            workers,
                            "--compress",
                            file.header() ? "on" : "off",
                            "--chunk-bytes",
                            "20000",
                            "--connections",
                            "2")
                    .exits(0);

            // The server's own COPY numbers the records, which gives our rows their place in the checksum.
            control.execute("CREATE TABLE reference (place serial, " + columns + ")");
            try (Connection connection = control.connect();
                    InputStream bytes = Files.newInputStream(path)) {
                String copy = "COPY reference (%s) FROM STDIN (FORMAT csv, HEADER %s, DELIMITER '%s')"
                        .formatted(list, file.header(), file.delimiter());
                connection.unwrap(PGConnection.class).getCopyAPI().copyIn(copy, bytes);
            }
            assertThat(control.number("SELECT count(*) FROM t")).isEqualTo(file.rows());
            assertThat(control.text("""
                    WITH ours AS (SELECT ARRAY[%1$s] AS fields, row_number() OVER (PARTITION BY %1$s) AS copy FROM t),
                         places AS (SELECT place, ARRAY[%1$s] AS fields, row_number() OVER (PARTITION BY %1$s) AS copy FROM reference)
                    SELECT md5(string_agg(array_to_string(ours.fields, chr(31), ''), chr(30) ORDER BY place))
                    FROM ours JOIN places USING (fields, copy)""".formatted(list))).isEqualTo(file.md5());
            // OFFSET 0 makes each key a lookup of its own, which visits only the partition that the server picks.
            assertThat(control.number("""
                    SELECT sum((SELECT count(*) FROM t WHERE t.c1 = keys.c1))
                    FROM (SELECT DISTINCT c1 FROM reference OFFSET 0) keys""")).isEqualTo(file.rows());
            warehouse.assertTidy();
        }
    }
}
