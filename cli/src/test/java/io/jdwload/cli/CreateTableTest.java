package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.cli.Warehouse.Kind;
import io.jdwload.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CreateTableTest {
    private static final String COLUMNS = """
            SELECT attname || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute
            WHERE attrelid = 't'::regclass AND attnum > 0 ORDER BY attnum""";

    @TempDir
    Path directory;

    private Warehouse warehouse;
    private TestDatabase control;
    private final List<TestDatabase> shards = new ArrayList<>();

    @BeforeEach
    void start() {
        warehouse = new Warehouse(Kind.PLAIN, directory);
        control = warehouse.control();
    }

    @AfterEach
    void stop() {
        warehouse.close();
        shards.forEach(TestDatabase::close);
    }

    @Test
    void theLastValueOfALongFileStillDecidesItsColumnsType() {
        String content = "Id,zip,price,day,seen,ok\n"
                + IntStream.range(0, 3000)
                        .mapToObj(id -> id + ",12345,3,2024-03-01,2024-03-01,true\n")
                        .collect(Collectors.joining())
                + "3000,01234,1.10,,2024-03-01 10:00:00.123456,\n";

        create(content, "-K", "id", "--chunk-bytes", "2000")
                .exits(0)
                .says("CREATE TABLE \"public\".\"t\"", "PRIMARY KEY (\"Id\")", "Loaded 3,001 rows");

        assertThat(control.column(COLUMNS))
                .containsExactly(
                        "Id bigint",
                        "zip text",
                        "price numeric",
                        "day date",
                        "seen timestamp without time zone",
                        "ok boolean");
        assertThat(warehouse.rows().getLast()).isEqualTo("(3000,01234,1.10,,\"2024-03-01 10:00:00.123456\",)");
    }

    @Test
    void awkwardNamesStayNamesAndTheFileLoadsAgain() {
        String content =
                ",a,a,xmin,\"x\"\" int); DROP TABLE t; --\",%1$s1,%1$s2,\"two\nlines\",%%s?,\n1,2,3,4,5,6,7,8,9,10\n"
                        .formatted("é".repeat(40));

        create(content).exits(0);
        warehouse.load(content).exits(0);

        assertThat(control.column(COLUMNS))
                .map(column -> column.replace(" bigint", ""))
                .containsExactly(
                        "column_1",
                        "a",
                        "a_2",
                        "xmin_2",
                        "x\" int); DROP TABLE t; --",
                        "é".repeat(31),
                        "é".repeat(30) + "_2",
                        "two lines",
                        "%s?",
                        "column_10");
        assertThat(warehouse.rows()).containsExactly("(1,2,3,4,5,6,7,8,9,10)", "(1,2,3,4,5,6,7,8,9,10)");
    }

    @Test
    void theReadingFlagsShapeTheTable() {
        assertCreates("1|a|\n2|b|\n", "-rv 0", "c1 bigint", "c2 text");
        assertCreates("1,x,a\n", "--columns id,-,name --set batch=7", "id bigint", "name text", "batch bigint");
        assertCreates("n;d\n1,5;03/04/2024\nNA;\n", "--decimal-comma -D dmy --null NA", "n numeric", "d date");
        assertCreates("n;d\n1,5;03/04/2024\n", "-rv 0", "n text", "d text");
        assertCreates("Sales\n\nn,v\n1.1,a\n1.10,b\n", "-K n", "n text", "v text");
        assertCreates("name\nann\n", "--header", "name text");
        Path widths = warehouse.file("widths", "n=3\nv=2\nd=10\n");
        assertCreates(" 12éb2024-01-02\n   c           \n", "-w " + widths, "n bigint", "v text", "d date");
    }

    @Test
    void aWrongCallMakesNothing() {
        create("a,b\nc,d\n").exits(2).says("--header", "-fh 0");
        create("a,b\n1,2\n", "-K", "c").exits(2).says("not among the loaded columns");
        create("a,b\n1,2\n", "-M", "upsert").exits(2).says("-K");
        create("a,b\n1,2\n", "--distribute-by", "a").exits(2).says("--shards");
        create("").exits(2).says("empty");

        assertThat(control.text("SELECT to_regclass('t')")).isNull();
    }

    @Test
    void aPipeGivesItsTypesAndThenItsRows() {
        warehouse
                .run(
                        "--from-command",
                        "echo n; seq 50000; echo 0.5",
                        "-T",
                        "t",
                        "-R",
                        warehouse.bad().toString(),
                        "--create-table")
                .exits(0);

        assertThat(control.text("SELECT count(*) || ' ' || sum(n) FROM t")).isEqualTo("50001 1250025000.5");
    }

    @Test
    void oneCommandSpreadsAFileOverEmptyServers() {
        String[] flags = sharded("-K", "id", "-M", "upsert");
        String content = "id,v\n" + Warehouse.records(0, 100);

        Run dry = create(content, sharded("-K", "id", "--dry-run")).exits(0).says("PARTITION BY HASH (\"id\")");
        assertNothingMade();
        Run real = create(content, flags).exits(0).says("CREATE EXTENSION", "CREATE USER MAPPING", "two-phase");
        Run again = create(content + "100,new\n", flags).exits(0);

        assertThat(dry.out() + real.out() + real.err()).doesNotContain(control.password());
        assertThat(real.out().lines().filter(line -> line.startsWith("  Shard ")))
                .hasSize(2)
                .allMatch(dry.out()::contains);
        assertThat(again.out()).doesNotContain("CREATE");
        assertThat(control.number("SELECT count(*) FROM t")).isEqualTo(101);
        assertThat(shards)
                .allSatisfy(shard -> assertThat(shard.text(
                                "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conname = 't_pkey'"))
                        .isEqualTo("PRIMARY KEY (id)"));
    }

    @Test
    void aFailureOnTheLastShardLeavesNothingAnywhere() {
        String[] flags = sharded();
        shards.getLast().execute("CREATE TABLE t (theirs int)");

        create("id,v\n1,a\n", flags).exits(1).says(shards.getLast() + " already has a table public.t");

        shards.getLast().execute("DROP TABLE t");
        assertNothingMade();
    }

    @Test
    void aControlServerThatCannotLogInToItsShardsMakesNothing() {
        String role = "maker_" + control.name();
        String[] flags = sharded("-U", role, "-P", "hunter2", "-m");
        String[] dry = sharded("-U", role, "-P", "hunter2", "-m", "--dry-run");
        shards.forEach(shard -> shard.execute("CREATE ROLE " + role + " LOGIN SUPERUSER PASSWORD 'hunter2'"));
        control.execute("CREATE ROLE " + role + " LOGIN PASSWORD 'hunter2'");
        create("id,v\n1,a\n", dry).exits(1).says("for 2 reasons", "schema public", "create extension");
        control.execute(
                "ALTER ROLE " + role + " SUPERUSER",
                "CREATE EXTENSION postgres_fdw",
                "CREATE SERVER old FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '%s', port '%d', dbname '%s', target_session_attrs 'standby')"
                        .formatted(
                                shards.getLast().host(),
                                shards.getLast().port(),
                                shards.getLast().name()));

        Run run = create("id,v\n1,a\n", flags).exits(1).says("The control server cannot log in to the shard");

        assertThat(run.err() + run.out()).doesNotContain("hunter2");
        control.execute("DROP SERVER old", "DROP EXTENSION postgres_fdw");
        assertNothingMade();
    }

    @Test
    void aFailureAmongTheCommitsIsRepeatableButLoadedShardsAreNeverReplaced() {
        String[] flags = sharded();
        control.execute(
                "CREATE TABLE trap (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)",
                "CREATE FUNCTION spring() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO trap VALUES (1); END'",
                "CREATE EVENT TRIGGER spring ON ddl_command_end EXECUTE FUNCTION spring()");
        create("id,v\n1,a\n", flags).exits(1).says("trap");
        assertThat(shards).allMatch(shard -> shard.text("SELECT to_regclass('t')") != null);
        control.execute("DROP EVENT TRIGGER spring");

        create("id,v\n" + Warehouse.records(0, 10), flags).exits(0);

        control.execute("DROP TABLE t");
        create("id,v\n1,a\n", flags).exits(1).says("already has a table");
        assertThat(shards.stream()
                        .mapToLong(shard -> shard.number("SELECT count(*) FROM t"))
                        .sum())
                .isEqualTo(10);

        shards.forEach(shard -> shard.execute("DROP TABLE t"));
        assertThat(create("id,v\n1,a\n", flags).exits(0).out()).doesNotContain("CREATE SERVER", "CREATE USER MAPPING");
    }

    private Run create(String content, String... flags) {
        return warehouse.load(
                content,
                Stream.concat(Stream.of("--create-table"), Stream.of(flags)).toArray(String[]::new));
    }

    private void assertCreates(String content, String flags, String... columns) {
        create(content, flags.split(" ")).exits(0);
        assertThat(control.column(COLUMNS)).containsExactly(columns);
        control.execute("DROP TABLE t");
    }

    private String[] sharded(String... flags) {
        while (shards.size() < 2) {
            shards.add(TestDatabase.create(shards.size() + 1));
        }
        String places = shards.stream().map(TestDatabase::toString).collect(Collectors.joining(","));
        return Stream.concat(Stream.of("--distribute-by", "ID", "--shards", places), Stream.of(flags))
                .toArray(String[]::new);
    }

    private void assertNothingMade() {
        assertThat(control.number("SELECT count(*) FROM pg_extension WHERE extname = 'postgres_fdw'"))
                .isZero();
        assertThat(Stream.concat(Stream.of(control), shards.stream()))
                .allMatch(database -> database.text("SELECT concat(to_regclass('t'), to_regnamespace('jdwload'))")
                        .isEmpty());
    }
}
