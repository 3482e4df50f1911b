package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ModesTest {
    @TempDir
    Path directory;

    static Stream<Object[]> everyKindAndMode() {
        return Stream.of(Kind.values())
                .flatMap(kind -> Stream.of(
                                "append",
                                "append -m",
                                "fastappend",
                                "reload",
                                "reload -m",
                                "upsert -K id",
                                "upsert -K id -m")
                        .map(mode -> new Object[] {kind, ("-M " + mode).split(" ")}));
    }

    @ParameterizedTest
    @CsvSource({"PLAIN,1000,1", "PLAIN,1,2", "SHARDED,1000,1", "SHARDED,1,2"})
    void theLastRecordOfAnUpsertWinsByPosition(Kind kind, String chunkBytes, String connections) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            warehouse.control().execute("INSERT INTO t VALUES (1, 'old'), (3, 'kept')");
            warehouse
                    .load(
                            "1,first\n2,x\n1,last\n",
                            "-M",
                            "upsert",
                            "-K",
                            "id",
                            "--chunk-bytes",
                            chunkBytes,
                            "--connections",
                            connections)
                    .exits(0)
                    .says("3 read = 2 loaded + 0 rejected + 1 superseded");
            assertThat(warehouse.rows()).containsExactly("(1,last)", "(2,x)", "(3,kept)");
            warehouse.assertTidy();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNullInTheUpsertKeyIsARejectEveryTime(Kind kind) throws IOException {
        try (Warehouse warehouse =
                new Warehouse(kind, directory).table("a int, b int, v text", "a", "ALTER TABLE t ADD UNIQUE (a, b)")) {
            for (int run = 0; run < 2; run++) {
                warehouse
                        .load("1,2,y\n1,,x\n", "-M", "upsert", "-K", "'a, b'", "-rv", "1")
                        .exits(0);
                assertThat(warehouse.reasons()).containsExactly("2 NULL_NOT_ALLOWED");
                assertThat(warehouse.rows()).containsExactly("(1,2,y)");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anExistingRowIsSkippedOnRequestAndOtherwiseARejectNamingItsConstraint(Kind kind) {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            warehouse.control().execute("INSERT INTO t VALUES (1, 'old')");
            warehouse
                    .load("1,new\n2,b\n", "-M", "upsert", "-K", "id", "--skip-existing")
                    .exits(0)
                    .says("1 loaded + 0 rejected + 1 filtered");
            warehouse.load("1,new\n3,c\n", "-rv", "1").exits(0).says("t_pkey", "DUPLICATE_KEY");
            assertThat(warehouse.rows()).containsExactly("(1,old)", "(2,b)", "(3,c)");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anUpsertNeedsNoIndexAndSetsOnlyTheNamedColumns(Kind kind) {
        try (Warehouse warehouse = new Warehouse(kind, directory).table("id int, v text, w text", "id")) {
            warehouse.control().execute("INSERT INTO t VALUES (1, 'old', 'old')");
            warehouse
                    .load(
                            "1,new,new\n2,b,b\n",
                            "-M",
                            "upsert",
                            "-K",
                            "ID",
                            "--update-columns",
                            "w",
                            "-d",
                            "ignored",
                            "--connections",
                            "2")
                    .exits(0);
            assertThat(warehouse.rows()).containsExactly("(1,old,new)", "(2,b,b)");
        }
    }

    @ParameterizedTest
    @EnumSource
    void identicalRowsAreDroppedAndCountedWhateverTheBatchSize(Kind kind) {
        try (Warehouse warehouse = new Warehouse(kind, directory).table("id int, v text", "id")) {
            warehouse
                    .load(
                            "1,a\n2,b\n01,a\n1,c\n",
                            "-M",
                            "fastappend",
                            "-b",
                            "1",
                            "--chunk-bytes",
                            "1",
                            "--drop-duplicates")
                    .exits(0)
                    .says("4 read = 3 loaded + 0 rejected + 1 filtered");
            assertThat(warehouse.rows()).containsExactly("(1,a)", "(1,c)", "(2,b)");
        }
    }

    @ParameterizedTest
    @MethodSource("everyKindAndMode")
    void generatedIdentityAndDroppedColumnsLoadAndTheSequenceMovesOn(Kind kind, String[] mode) throws IOException {
        String columns =
                "gone int, id int GENERATED ALWAYS AS IDENTITY, d int GENERATED ALWAYS AS (q * 2) STORED, q int";
        try (Warehouse warehouse =
                new Warehouse(kind, directory).table(columns, "id", "ALTER TABLE t ADD PRIMARY KEY (id)")) {
            warehouse.databases().forEach(database -> database.execute("ALTER TABLE t DROP COLUMN gone"));
            warehouse.load("7,5\n", mode).exits(0);
            assertThat(warehouse.rows()).containsExactly("(7,10,5)");
            assertThat(warehouse.control().number("SELECT nextval(pg_get_serial_sequence('t', 'id'))"))
                    .isEqualTo(8);
            warehouse.assertTidy();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSequencePassesTheLargestValueOfAnyShardAndIsNeverLowered(Kind kind) {
        try (Warehouse warehouse =
                new Warehouse(kind, directory).table("id serial, v text", "id", "ALTER TABLE t ADD PRIMARY KEY (id)")) {
            warehouse.load(Warehouse.records(1, 21)).exits(0);
            assertThat(warehouse.control().text("INSERT INTO t (v) VALUES ('next') RETURNING id"))
                    .isEqualTo("21");
            warehouse.load("1,a\n", "-M", "reload").exits(0);
            assertThat(warehouse.control().text("INSERT INTO t (v) VALUES ('next') RETURNING id"))
                    .isEqualTo("22");
        }
    }

    @ParameterizedTest
    @MethodSource("everyKindAndMode")
    void namesThatNeedQuotesLoad(Kind kind, String[] mode) {
        String columns = "\"Id\" serial, \"select\" text, \"a\"\"b\" text";
        String name = "Order.Lines" + "x".repeat(kind == Kind.PLAIN ? 52 : 50);
        try (Warehouse warehouse = new Warehouse(kind, directory)) {
            if (kind == Kind.PLAIN) {
                warehouse.control().execute("CREATE TABLE \"" + name + "\" (" + columns + ", PRIMARY KEY (\"Id\"))");
            } else {
                warehouse
                        .sharding()
                        .createHashTable(
                                name, columns, "\"Id\"", "ALTER TABLE \"" + name + "\" ADD PRIMARY KEY (\"Id\")");
            }
            String table = "\"My S\".\"" + name + "\"";
            warehouse.control().execute("CREATE SCHEMA \"My S\"", "ALTER TABLE \"" + name + "\" SET SCHEMA \"My S\"");
            String[] flags = {
                "-i",
                warehouse.file("input.csv", "1,a,b\n").toString(),
                "-T",
                table,
                "-R",
                warehouse.bad().toString()
            };
            warehouse
                    .run(Stream.of(flags, mode).flatMap(Stream::of).toArray(String[]::new))
                    .exits(0);
            assertThat(warehouse.control().column("SELECT t::text FROM " + table + " t"))
                    .containsExactly("(1,a,b)");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "int | 7;007;+7;\"7\";7.0",
                "numeric | 1;1.0;1.00;10e-1",
                "uuid | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11;A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11",
                "char(5) | ab;ab ;\"ab   \"",
                "timestamptz | 2024-01-01 12:00+00;2024-01-01 13:00+01"
            })
    void everySpellingOfAKeyReachesTheShardWhereTheServerLooksForIt(String type, String spellings) {
        try (Warehouse warehouse = new Warehouse(Kind.SHARDED, directory).table("k " + type + ", v text", "k")) {
            List<String> keys = List.of(spellings.split(";"));
            warehouse.load(String.join(",a\n", keys) + ",a\n,null\n", "-E").exits(0);
            assertThat(warehouse.control().number("SELECT count(*) FROM t WHERE k = '" + keys.getFirst() + "'"))
                    .isEqualTo(keys.size());
            assertThat(warehouse.control().number("SELECT count(*) FROM t WHERE k IS NULL"))
                    .isEqualTo(1);
        }
    }

    @ParameterizedTest
    @MethodSource("everyKindAndMode")
    void aRowOutsideEveryRangeIsAReject(Kind kind, String[] mode) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory)) {
            warehouse.control().execute("CREATE TABLE t (id date, n int) PARTITION BY RANGE (id)");
            for (int half = 0; half < 2; half++) {
                String bound = "FOR VALUES FROM ('%d-01-01') TO ('%d-01-01')".formatted(2024 + half, 2025 + half);
                if (kind == Kind.PLAIN) {
                    warehouse.control().execute("CREATE TABLE t" + half + " PARTITION OF t " + bound);
                } else {
                    warehouse.sharding().attachPartition("t", "t" + half, "id date, n int", half, bound);
                }
            }
            String[] flags =
                    Stream.concat(Stream.of(mode), Stream.of("-rv", "1")).toArray(String[]::new);
            warehouse.load("2024-05-01,1\n2030-01-01,2\n2025-01-01,3\n", flags).exits(0);
            assertThat(warehouse.control().column("SELECT t::text FROM t1 t")).containsExactly("(2025-01-01,3)");
            assertThat(warehouse.rows()).hasSize(2);
            assertThat(warehouse.reasons()).containsExactly("2 NO_PARTITION");
        }
    }

    @ParameterizedTest
    @MethodSource("everyKindAndMode")
    void aTableThatCannotBeRoutedLoadsThroughTheControlServerAndSaysWhy(Kind kind, String[] mode) {
        try (Warehouse warehouse = new Warehouse(Kind.SHARDED, directory)) {
            warehouse
                    .sharding()
                    .createHashTable("t", "id int, v " + (kind == Kind.PLAIN ? "text" : "int[]"), "(id + 1)");
            warehouse.load("1,{1}\n2,{2}\n3,{3}\n", mode).exits(0).says("through the control server");
            assertThat(warehouse.control().number("SELECT count(*) FROM t WHERE id + 1 IN (2, 3, 4)"))
                    .isEqualTo(3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReloadKeepsIndexesGrantsAndViewsAndRejectsWhatAnIndexForbids(Kind kind) throws IOException {
        String describe = """
                SELECT indexdef FROM pg_indexes WHERE tablename = 't' UNION ALL SELECT relacl::text FROM pg_class WHERE relname = 't'
                UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 't'::regclass
                UNION ALL SELECT pg_get_viewdef('seen') ORDER BY 1""";
        try (Warehouse warehouse = new Warehouse(kind, directory)
                .table(
                        "id int, v text",
                        "id",
                        "ALTER TABLE t ADD PRIMARY KEY (id, v)",
                        "CREATE UNIQUE INDEX ON t (id, lower(v))",
                        "GRANT SELECT ON t TO PUBLIC",
                        "CREATE VIEW seen AS SELECT * FROM t")) {
            List<String> before = warehouse.stores().getFirst().column(describe);
            warehouse.load("1,a\n1,A\n", "-M", "reload", "-rv", "1").exits(0);
            assertThat(warehouse.rows()).containsExactly("(1,a)");
            assertThat(warehouse.reasons()).containsExactly("2 DUPLICATE_KEY");
            warehouse
                    .stores()
                    .forEach(store -> assertThat(store.column(describe)).isEqualTo(before));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReloadReplacesEveryShardOrNone(Kind kind) {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            warehouse.load(Warehouse.records(10, 30)).exits(0);
            List<String> old = warehouse.rows();

            warehouse.load(directory.resolve("*.absent"), "-M", "reload").exits(2);
            warehouse.load("1,a\nx,a\n", "-M", "reload").exits(3);
            warehouse.load("", "-M", "reload").exits(1).says("--allow-empty");
            warehouse
                    .load("1,a\n", "-M", "reload", "--expect-rows", "2")
                    .exits(1)
                    .says("holds 1 records", "--expect-rows");
            assertThat(warehouse.rows()).isEqualTo(old);

            warehouse
                    .load(
                            "1,a\n",
                            "-M",
                            "reload",
                            "-i",
                            warehouse.file("more.csv", "2,b\n").toString(),
                            "--expect-rows",
                            "2")
                    .exits(0);
            assertThat(warehouse.rows()).containsExactly("(1,a)", "(2,b)");
            warehouse.load("", "-M", "reload", "--allow-empty").exits(0);
            assertThat(warehouse.rows()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTableIsAnalyzedWhenALoadChangesItMaterially(Kind kind) {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            warehouse.load(Warehouse.records(0, 1_000)).exits(0);
            warehouse
                    .stores()
                    .forEach(store -> assertThat(store.number("SELECT count(*) FROM pg_stats WHERE tablename = 't'"))
                            .isEqualTo(2));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theSameInputGivesTheSameTableAndRejectsHoweverItIsCutUp(Kind kind) throws IOException {
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            Map<Integer, String> firstByKey = new TreeMap<>();
            StringBuilder input = new StringBuilder();
            StringBuilder rejected = new StringBuilder();
            for (int line = 0; line < 600; line++) {
                int key = random.nextInt(1_500);
                boolean malformed = line > 0 && random.nextInt(30) == 0;
                String value = random.nextInt(40) == 0 ? "forbidden" : "v" + line;
                String record = (malformed ? "x" : "") + key + "," + value + "\n";
                input.append(record);
                if (malformed
                        || value.equals("forbidden")
                        || firstByKey.putIfAbsent(key, "(" + key + "," + value + ")") != null) {
                    rejected.append(record);
                }
            }
            try (Warehouse warehouse = new Warehouse(kind, directory)
                    .table(
                            "id int, v text",
                            "id",
                            "ALTER TABLE t ADD PRIMARY KEY (id), ADD CHECK (v <> 'forbidden')")) {
                warehouse
                        .load(
                                input.toString(),
                                "-rv",
                                "600",
                                "-M",
                                List.of("append", "fastappend", "reload").get(seed % 3),
                                "-b",
                                "" + (20 + random.nextInt(200)),
                                "--chunk-bytes",
                                "" + (1 + random.nextInt(500)),
                                "--connections",
                                "" + (1 + random.nextInt(3)))
                        .exits(0);
                assertThat(warehouse.rows()).as("seed %d", seed).containsExactlyElementsOf(firstByKey.values());
                assertThat(Files.readString(warehouse.bad()))
                        .as("seed %d", seed)
                        .isEqualTo(rejected.toString());
                warehouse.assertTidy();
            }
        }
    }
}
