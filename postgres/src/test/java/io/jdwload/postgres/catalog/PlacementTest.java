package io.jdwload.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.route.Router;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.table.Column;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.TestLogins;
import io.jdwload.testkit.ShardedDatabase;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// From the catalog and a field's text to a distribution, judged by where the control server puts the same row.
class PlacementTest {
    private static final long SEED = 7;
    private static final String NULL = "null";

    private static ShardedDatabase cluster;

    private final Random random = new Random(SEED);
    private String columns = "";
    private int partitionCount;

    @BeforeAll
    static void createCluster() {
        cluster = ShardedDatabase.create(1);
        String types = """
                CREATE TYPE mood AS ENUM ('sad', 'so, so', 'happy', 'NULL', 'angry');
                CREATE DOMAIN positive AS int8 CHECK (VALUE > 0)""";
        cluster.shard(0).execute(types);
        cluster.control().execute(types, """
                CREATE FUNCTION place(insertion text) RETURNS text LANGUAGE plpgsql AS $$
                DECLARE partition text;
                BEGIN
                    EXECUTE insertion || ' RETURNING tableoid::regclass' INTO partition;
                    RETURN partition;
                EXCEPTION WHEN check_violation THEN
                    RETURN 'nowhere';
                END $$""");
    }

    @AfterAll
    static void dropCluster() {
        cluster.close();
    }

    /// Several of each type's spellings are one value.
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bool             | t;yes;f;0
            int2             | 7;007;+7;-7;0;32767;-32768;12;-1
            int4             | 7;007;+7;-7;0;2147483647;-2147483648;256;-256;65536
            int8             | 7;007;-7;0;9223372036854775807;-9223372036854775808;4294967296;-4294967297
            positive         | 1;2;3;40;500;6000;70000000000
            float4           | 0;-0;1.5;15e-1;-1.5;0.1;0.10000001;NaN;Infinity;-Infinity;1e-40
            float8           | 0;-0;1.5;-1.5;0.1;0.30000000000000004;0.3;NaN;Infinity;-Infinity;1e300
            numeric          | 0;-0.00;1.0;1.00;1;-1;10000;9999.9999;0.0001;0.00010001;-0.0001;-10000;1e20;NaN;Infinity;-Infinity
            numeric(6, 2)    | 1.004;1;1.005;1.01;-0.001;0;-1.005;9999.99;NaN
            text COLLATE "C" | a;a ;A;é;z;😀;￮;it's;a\\b;(x, y);NULL;MAXVALUE;?;;ab
            varchar(3) COLLATE "C" | a;a  ;a     ;abc;abc  ;b;ééé
            char(4) COLLATE "C"    | a;a ;a      ;a\tb;a b;b;;é
            date             | 2024-05-01;20240501;2000-01-01;1999-12-31;0044-03-15 BC;infinity;-infinity;2030-01-01
            time(0)          | 00:00;00:00:00.4;00:00:00.5;00:00:01;12:00;23:59:59.5;24:00
            timestamp(1)     | 2024-05-01;2024-05-01 00:00:00.04;2024-05-01 00:00:00.05;1999-12-31 23:59:59.95;1900-01-01;infinity
            timestamptz      | 2024-05-01 12:00+02;2024-05-01 10:00Z;2024-05-01 10:00:00.000001Z;1800-01-01 00:00Z;-infinity;2040-01-01 00:00-03:30
            uuid             | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11;A0EEBC999C0B4EF8BB6D6BB9BD380A11;00000000-0000-0000-0000-000000000001;7fffffff-0000-0000-0000-000000000000
            bytea            | \\x;\\x00;\\x0000;\\x7f;\\x80;\\xFF;a;\\x61
            mood             | sad;so, so;happy;NULL;angry
            """)
    void everyTypeOfKeyIsRoutedByItsValue(String type, String spellings) throws Exception {
        List<String> values = List.of(spellings.split(";", -1));
        List<List<String>> rows =
                Stream.concat(values.stream(), Stream.of(NULL)).map(List::of).toList();
        List<String> distinct = cluster.control()
                .column(
                        "SELECT quote_literal(k) FROM (SELECT DISTINCT v::%s AS k FROM unnest(ARRAY[%s]) v) d ORDER BY k"
                                .formatted(type, literals(values)));

        create("k " + type, "RANGE (k)");
        List<String> cuts = new ArrayList<>(List.of("MINVALUE"));
        distinct.stream().filter(_ -> random.nextInt(4) > 0).forEach(cuts::add);
        cuts.add("MAXVALUE");
        addRanges("t", cuts);
        assertRoutedAsByServer(rows);

        create("k " + type, "LIST (k)");
        List<String> listed = new ArrayList<>(distinct);
        listed.add("NULL");
        Collections.shuffle(listed, random);
        for (int index = 0; index + 1 < listed.size(); index += 3) {
            addForeign("t", "FOR VALUES IN (" + String.join(", ", listed.subList(index, index + 2)) + ")");
        }
        addForeign("t", "DEFAULT");
        assertRoutedAsByServer(rows);

        if (!type.equals("mood")) {
            create("k " + type, "HASH (k)");
            addHashes("t");
            assertRoutedAsByServer(rows);
        }
    }

    @Test
    void rangesOverSeveralColumnsHonourMinvalueAndMaxvalue() throws Exception {
        create("a int, b int", "RANGE (b, a)");
        addRanges(
                "t",
                List.of(
                        "MINVALUE, MINVALUE",
                        "-2, 0",
                        "-2, 2",
                        "-1, MINVALUE",
                        "-1, 1",
                        "-1, MAXVALUE",
                        "0, -3",
                        "1, MAXVALUE",
                        "2, MINVALUE",
                        "2, 0",
                        "MAXVALUE, MAXVALUE"));
        addForeign("t", "DEFAULT");

        assertRoutedAsByServer(randomRows(2));
    }

    @Test
    void levelsNestAndMixWithLocalPartitions() throws Exception {
        create("a int, b int, c text", "LIST (a)");
        cluster.control()
                .execute(
                        "CREATE TABLE hashed PARTITION OF t FOR VALUES IN (0, 1, NULL) PARTITION BY HASH (c, b)",
                        "CREATE TABLE ranged PARTITION OF t DEFAULT PARTITION BY RANGE (b)",
                        "CREATE TABLE deeper PARTITION OF ranged DEFAULT PARTITION BY HASH (a)",
                        "CREATE TABLE local (c text, b int, a int)",
                        "ALTER TABLE t ATTACH PARTITION local FOR VALUES IN (2)",
                        "CREATE TABLE subtree PARTITION OF t FOR VALUES IN (3) PARTITION BY LIST ((b + 1))",
                        "CREATE TABLE subtree_all PARTITION OF subtree DEFAULT");
        addHashes("hashed");
        addHashes("deeper");
        addRanges("ranged", List.of("-3", "-1", "0", "2"));

        assertRoutedAsByServer(randomRows(3));
    }

    @Test
    void boundsAreReadExactlyWhateverTheSessionsSettings() throws Exception {
        create("a float8, b text, c bytea", "LIST (a)");
        cluster.control()
                .execute(
                        "CREATE TABLE texts PARTITION OF t FOR VALUES IN (0.30000000000000004) PARTITION BY LIST (b)",
                        "CREATE TABLE bytes PARTITION OF texts FOR VALUES IN ('a\\b') PARTITION BY LIST (c)");
        addForeign("bytes", "FOR VALUES IN ('\\x5c00ff')");

        assertRoutedAsByServer(
                List.of(List.of("0.30000000000000004", "a\\b", "\\x5c00ff"), List.of("0.3", "a\\b", "\\x5c00ff")),
                "SET extra_float_digits = 0; SET standard_conforming_strings = off; SET bytea_output = escape");
    }

    private void create(String columnList, String partitioning) {
        columns = columnList;
        cluster.shard(0).execute("DROP SCHEMA IF EXISTS parts CASCADE; CREATE SCHEMA parts");
        cluster.control()
                .execute("DROP TABLE IF EXISTS t; CREATE TABLE t (" + columns + ") PARTITION BY " + partitioning);
    }

    private void addForeign(String parent, String bound) {
        // Random names keep the catalog's order from matching the bounds'.
        String name = "p" + random.nextInt(100) + "_" + partitionCount++;
        cluster.shard(0).execute("CREATE TABLE parts." + name + " (" + columns + ")");
        cluster.control()
                .execute("CREATE FOREIGN TABLE %s PARTITION OF %s %s SERVER shard0 OPTIONS (schema_name 'parts')"
                        .formatted(name, parent, bound));
    }

    /// Leaves some gaps.
    private void addRanges(String parent, List<String> cuts) {
        for (int cut = 1; cut < cuts.size(); cut++) {
            if (cut == 1 || random.nextInt(4) > 0) {
                addForeign(parent, "FOR VALUES FROM (%s) TO (%s)".formatted(cuts.get(cut - 1), cuts.get(cut)));
            }
        }
    }

    /// Mixes moduli, and leaves one remainder without a partition.
    private void addHashes(String parent) {
        for (String bound : List.of("3, REMAINDER 0", "3, REMAINDER 1", "6, REMAINDER 2", "12, REMAINDER 5")) {
            addForeign(parent, "FOR VALUES WITH (MODULUS " + bound + ")");
        }
    }

    private List<List<String>> randomRows(int width) {
        Supplier<String> field = () -> random.nextInt(9) == 0 ? NULL : Integer.toString(random.nextInt(-4, 5));
        return Stream.generate(() -> Stream.generate(field).limit(width).toList())
                .limit(300)
                .toList();
    }

    private static void assertRoutedAsByServer(List<List<String>> rows) throws Exception {
        assertRoutedAsByServer(rows, "RESET ALL");
    }

    private static void assertRoutedAsByServer(List<List<String>> rows, String settings) throws Exception {
        Logins logins = TestLogins.superuser(cluster.control());
        try (Connection control = TestLogins.connect(logins)) {
            Sql.execute(control, settings);
            TargetTable table = Catalog.describe(control, TableReference.parse("t"));
            Topology topology = Topology.discover(control, table, table.columns(), logins);
            assertThat(topology.whyThroughControl()).isNull();
            Sql.execute(control, "RESET ALL");

            Router router = new Router(topology.routing(), topology.columns());
            for (List<String> row : rows) {
                int distribution = router.distributionOf(encode(row, table.columns()), 0);
                String ours = distribution == Router.NO_PARTITION
                        ? "nowhere"
                        : topology.distributions().get(distribution).table().name();
                String theirs = Sql.one(
                        control,
                        found -> found.getString(1),
                        "SELECT place(?)",
                        "INSERT INTO t VALUES (" + literals(row) + ")");
                assertThat(ours).as("row %s, seed %d", row, SEED).isEqualTo(theirs.replace("subtree_all", "subtree"));
            }
        }
    }

    private static byte[] encode(List<String> row, List<Column> columns) throws InvalidValue {
        RowBuffer buffer = new RowBuffer(64);
        buffer.beginRow(row.size());
        for (int index = 0; index < row.size(); index++) {
            byte[] text = row.get(index).getBytes(UTF_8);
            if (row.get(index).equals(NULL)) {
                buffer.putNull();
            } else {
                new ValueEncoder(columns.get(index).type(), new ValueRules("UTC", Set.of()))
                        .encode(text, 0, text.length, buffer);
            }
        }
        return buffer.bytes();
    }

    private static String literals(List<String> values) {
        return values.stream()
                .map(value -> value.equals(NULL) ? "NULL" : "'" + value.replace("'", "''") + "'")
                .collect(Collectors.joining(", "));
    }
}
