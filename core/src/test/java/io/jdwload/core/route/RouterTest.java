package io.jdwload.core.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

class RouterTest {
    private static final int COPY_HEADER_BYTES = 19;
    private static final int MODULUS = 1009;
    private static final double SEED = 0.25;
    private static final String WIDE_INTEGER = "((random() * 2 - 1) * 2 ^ (random() * %d))::int8";
    private static final String TEXT = "left(repeat('é' || md5(random()::text), 2), n % 60) || repeat(' ', n % 3)";
    private static final String INSTANT = "'2000-01-01'::timestamp + (random() - 0.5) * '1000 years'::interval";

    private static TestDatabase database;

    @BeforeAll
    static void createDatabase() {
        database = TestDatabase.create();
    }

    @AfterAll
    static void dropDatabase() {
        database.close();
    }

    static Stream<Kind> hashableKinds() {
        return Stream.of(Kind.values()).filter(Router::canHash);
    }

    @ParameterizedTest
    @MethodSource("hashableKinds")
    void eachTypeHashesAsSatisfiesHashPartitionDoes(Kind kind) throws Exception {
        String rows = """
                SELECT (%s)::%s FROM generate_series(1, 1000) n UNION ALL SELECT unnest('{%s}'::%2$s[])""".formatted(randomValue(kind), kind, edgeValues(kind));

        assertAgreesWithServer("a " + kind, "a", rows, List.of(kind), List.of(0));
    }

    @Test
    void aKeyOfSeveralColumnsSkipsItsNulls() throws Exception {
        String rows = "SELECT nullif(n % 7, 0), 'between', nullif(n % 11, 0)::text, nullif(n % 3, 0) * 1.5"
                + " FROM generate_series(0, 230) n";

        assertAgreesWithServer(
                "a int4, b text, c text, d numeric",
                "d, a, c",
                rows,
                List.of(Kind.INT4, Kind.TEXT, Kind.TEXT, Kind.NUMERIC),
                List.of(3, 0, 2));
    }

    @Test
    void routingAllocatesNothing() {
        Routing.Bound lowest = new Routing.Bound(List.of(), false);
        Routing.Bound letterZ = new Routing.Bound(List.of(new Routing.Value(new byte[] {'z'})), false);
        Routing range = new Routing.ByRange(
                List.of(0),
                List.of(new Routing.RangePartition(lowest, letterZ, byRemainder(List.of(0)))),
                new Routing.Nowhere());
        Routing list = new Routing.ByList(0, List.of(new Routing.ListPartition(letterZ.values(), true, range)), range);
        Router router = new Router(list, columnsOf(List.of(Kind.TEXT)));
        byte[] row = {0, 1, 0, 0, 0, 5, 'h', 'e', 'l', 'l', 'o'};
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        int rowCount = 200_000;
        int distribution = router.distributionOf(row, 0);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int count = 0; count < rowCount; count++) {
            distribution = router.distributionOf(row, 0);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(rowCount);
        assertThat(distribution).isNotNegative();
    }

    private static void assertAgreesWithServer(
            String columns, String key, String rows, List<Kind> kinds, List<Integer> keyColumns) throws Exception {
        database.execute(
                "DROP TABLE IF EXISTS parent, sample",
                "CREATE TABLE parent (%s) PARTITION BY HASH (%s)".formatted(columns, key),
                "CREATE TABLE sample (%s, place serial)".formatted(columns),
                "SELECT setseed(" + SEED + ")",
                "INSERT INTO sample " + rows);
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (Connection connection = database.connect()) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (SELECT * FROM sample ORDER BY place) TO STDOUT (FORMAT binary)", copy);
        }

        Router router = new Router(byRemainder(keyColumns), columnsOf(kinds));
        ByteBuffer binary = ByteBuffer.wrap(copy.toByteArray()).position(COPY_HEADER_BYTES);
        StringJoiner remainders = new StringJoiner(",");
        for (int fields = binary.getShort(); fields > 0; fields = binary.getShort()) {
            remainders.add(Integer.toString(router.distributionOf(binary.array(), binary.position() - Short.BYTES)));
            for (int field = 0; field < fields; field++) {
                int length = binary.getInt();
                binary.position(binary.position() + Math.max(length, 0));
            }
        }

        String disagreeing = """
                SELECT sample::text FROM sample
                WHERE NOT satisfies_hash_partition('parent'::regclass, %d, ('{%s}'::int[])[place], %s)""".formatted(MODULUS, remainders, key);
        assertThat(database.column(disagreeing)).as("seed %s", SEED).isEmpty();
    }

    private static Routing byRemainder(List<Integer> keyColumns) {
        return new Routing.ByHash(
                keyColumns,
                IntStream.range(0, MODULUS)
                        .mapToObj(
                                remainder -> new Routing.HashPartition(MODULUS, remainder, new Routing.Leaf(remainder)))
                        .toList());
    }

    private static List<Column> columnsOf(List<Kind> kinds) {
        return kinds.stream()
                .map(kind -> new Column("key", ColumnType.of(kind), false))
                .toList();
    }

    private static String randomValue(Kind kind) {
        return switch (kind) {
            case BOOL -> "random() < 0.5";
            case INT2 -> WIDE_INTEGER.formatted(14);
            case INT4 -> WIDE_INTEGER.formatted(30);
            case INT8 -> WIDE_INTEGER.formatted(62);
            case FLOAT4, FLOAT8 -> "(random() - 0.5) * 10 ^ (random() * 40 - 20)";
            case NUMERIC -> WIDE_INTEGER.formatted(62) + " || repeat('70', n % 20) || 'e' || n % 90 - 60";
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> INSTANT;
            case UUID -> "md5(random()::text)";
            default -> TEXT;
        };
    }

    private static String edgeValues(Kind kind) {
        return "NULL,"
                + switch (kind) {
                    case BOOL -> "t,f";
                    case INT2 -> "0,-1,32767,-32768";
                    case INT4 -> "0,-1,2147483647,-2147483648";
                    case INT8 -> "0,-1,4294967296,-4294967296,9223372036854775807,-9223372036854775808";
                    case FLOAT4, FLOAT8, NUMERIC -> "0,-0,0.000,1.0,1.00,10000,0.0001,1e-40,NaN,Infinity,-Infinity";
                    case DATE, TIMESTAMP, TIMESTAMPTZ -> "2000-01-01,1999-12-31,0044-03-15 BC,infinity,-infinity";
                    case TIME -> "00:00,24:00";
                    case UUID -> "ffffffff-ffff-ffff-ffff-ffffffffffff";
                    default -> "\"\",\" \",\" a\",😀";
                };
    }
}
