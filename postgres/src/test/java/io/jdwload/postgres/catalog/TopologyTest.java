package io.jdwload.postgres.catalog;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.TestLogins;
import io.jdwload.sandbox.Database;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.testkit.ShardedDatabase;
import io.jdwload.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyTest {
    private static final String NOTHING = "SELECT";
    private static final String FUNCTION =
            "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'";
    private static final String TRIGGER = "CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()";

    private static final String IDENTITY =
            "ALTER TABLE t ALTER omitted SET NOT NULL, ALTER omitted ADD GENERATED ALWAYS AS IDENTITY";

    private static ShardedDatabase cluster;
    private static TestDatabase control;
    private static Logins superuser;

    @BeforeAll
    static void createCluster() {
        cluster = ShardedDatabase.create(2);
        control = cluster.control();
        superuser = TestLogins.superuser(control);
        everywhere(
                FUNCTION,
                "CREATE DOMAIN email AS text CHECK (VALUE LIKE '%@%')",
                "CREATE COLLATION folded (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        control.execute("CREATE DOMAIN positive AS int CHECK (VALUE > 0)");
    }

    @AfterAll
    static void dropCluster() {
        cluster.close();
    }

    @AfterEach
    void dropTables() {
        everywhere("""
                DO $$ DECLARE foreign_table regclass; BEGIN
                    FOR foreign_table IN SELECT ftrelid FROM pg_foreign_table LOOP
                        EXECUTE 'DROP FOREIGN TABLE ' || foreign_table;
                    END LOOP;
                    DROP TABLE IF EXISTS t, other CASCADE;
                END $$""");
    }

    @Test
    void aTableWhosePartitionsAreAllLocalIsOneDistribution() throws SQLException {
        control.execute(
                "CREATE TABLE t (k int) PARTITION BY HASH ((k + 1))",
                "CREATE TABLE t_0 PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0)");

        Topology topology = discover(superuser);

        assertThat(topology.distributions()).containsExactly(distribution(control, "public", "t", "k"));
        assertThat(topology.routing()).isEqualTo(new Routing.Leaf(0));
        assertThat(topology.writesThroughWrapper()).isFalse();
    }

    @Test
    void eachForeignPartitionIsADistributionUnderItsRemoteNames() throws SQLException {
        cluster.createHashTable("t", "v text, k int", "k");
        cluster.shard(1)
                .execute(
                        "CREATE SCHEMA \"My S\"",
                        "CREATE TABLE \"My S\".\"a=b.c\" (\"K \"\"?\" int, extra int, v text)");
        control.execute(
                "ALTER FOREIGN TABLE t_1 OPTIONS (SET table_name 'a=b.c', ADD schema_name 'My S')",
                "ALTER FOREIGN TABLE t_1 ALTER k OPTIONS (column_name 'K \"?')");

        Topology topology = discover(superuser);

        assertThat(topology.distributions())
                .containsExactly(
                        distribution(cluster.shard(0), "public", "t", "v", "k"),
                        distribution(cluster.shard(1), "My S", "a=b.c", "v", "K \"?"));
        assertThat(topology.keyColumns()).containsExactly(1);
        assertThat(topology.writesThroughWrapper()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"char(1)", "varchar(2)", "int2 NOT NULL"})
    void aKeyWithFewValuesIsStillRouted(String type) throws SQLException {
        cluster.createHashTable("t", "k " + type, "k");

        assertThat(discover(superuser).distributions()).hasSize(2);
    }

    @Test
    void aLoneForeignTableIsWrittenDirectly() throws SQLException {
        cluster.shard(0).execute("CREATE TABLE t (k int)");
        control.execute("CREATE FOREIGN TABLE t (k int) SERVER shard0");

        Topology topology = discover(superuser);

        assertThat(topology.distributions()).containsExactly(distribution(cluster.shard(0), "public", "t", "k"));
    }

    @Test
    void aColumnIsRequiredWhenEveryShardIsCertainToRefuseNull() throws SQLException {
        cluster.createHashTable(
                "t", "k int, every int, one int, filled int NOT NULL", "k", "ALTER TABLE t ALTER every SET NOT NULL");
        cluster.shard(0).execute("ALTER TABLE t ALTER one SET NOT NULL");
        assertThat(discover(superuser).columns())
                .extracting(Column::required)
                .containsExactly(false, true, false, true);

        cluster.shard(1).execute(TRIGGER);

        assertThat(discover(superuser).columns()).extracting(Column::required).containsOnly(false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k int                  | (k + 1)            | partitioned by an expression
            k interval             | k                  | has the type interval
            k jsonb                | k                  | has the type jsonb
            k email                | k                  | too few sample values
            k text                 | k bpchar_ops       | default operator class
            k text COLLATE folded  | k                  | nondeterministic collation
            k int, omitted int     | k, omitted         | is not in the input
            k int, omitted serial  | k                  | another default
            k int, omitted name DEFAULT current_user            | k | another default
            k int, omitted timestamp DEFAULT now()              | k | another default
            """)
    void whatOnlyTheControlServerCanWorkOutGoesThroughIt(String columns, String key, String reason)
            throws SQLException {
        cluster.createHashTable("t", columns, key);

        assertGoesThroughControl(superuser, reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int",
                "numeric(5, 2) DEFAULT -1.5",
                "varchar(9) DEFAULT 'it''s'",
                "timestamptz DEFAULT now()",
                "int GENERATED ALWAYS AS (k * 2) STORED"
            })
    void anOmittedColumnThatEveryServerFillsAlikeIsNoObstacle(String definition) throws SQLException {
        cluster.createHashTable("t", "k int, omitted " + definition, "k");

        assertThat(discover(superuser).distributions()).hasSize(2);
    }

    static Stream<Arguments> differences() {
        return Stream.of(
                Arguments.of(TRIGGER, NOTHING, "has triggers"),
                Arguments.of(TRIGGER.replace("ON t", "ON t_1"), NOTHING, "has triggers"),
                Arguments.of("ALTER TABLE t ALTER omitted SET DEFAULT 1", NOTHING, "another default"),
                Arguments.of(NOTHING, "ALTER TABLE t ALTER omitted SET DEFAULT 1", "another default"),
                Arguments.of(NOTHING, "ALTER TABLE t ALTER v TYPE bigint", "another type"),
                Arguments.of("ALTER TABLE t ALTER v TYPE positive", NOTHING, "another type"),
                Arguments.of(NOTHING, "ALTER TABLE t DROP v", "has no column v"),
                Arguments.of(NOTHING, "ALTER TABLE t DROP v, ADD v int GENERATED ALWAYS AS (k) STORED", "is generated"),
                Arguments.of(NOTHING, "CREATE RULE r AS ON INSERT TO t DO INSTEAD NOTHING", "has rules"),
                Arguments.of(IDENTITY, IDENTITY, "another default"),
                Arguments.of("ALTER FOREIGN TABLE t_1 OPTIONS (updatable 'false')", NOTHING, "not updatable"));
    }

    @ParameterizedTest
    @MethodSource("differences")
    void aShardThatWouldStoreOtherRowsIsReachedThroughTheControlServer(String onControl, String onShard, String reason)
            throws SQLException {
        cluster.createHashTable("t", "k int, v int, omitted int", "k");
        control.execute(onControl);
        cluster.shard(1).execute(onShard);

        assertGoesThroughControl(superuser, reason);
    }

    @Test
    void aRemoteViewOrForeignTableIsReachedThroughTheControlServer() throws SQLException {
        cluster.createHashTable("t", "k int", "k");
        cluster.shard(1)
                .execute(
                        "CREATE VIEW seen AS TABLE t",
                        "CREATE FOREIGN DATA WRAPPER none_such",
                        "CREATE SERVER beyond FOREIGN DATA WRAPPER none_such",
                        "CREATE FOREIGN TABLE onward (k int) SERVER beyond");

        control.execute("ALTER FOREIGN TABLE t_1 OPTIONS (SET table_name 'seen')");
        assertGoesThroughControl(superuser, "is not a table");
        control.execute("ALTER FOREIGN TABLE t_1 OPTIONS (SET table_name 'onward')");
        assertGoesThroughControl(superuser, "another foreign table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            handless     |                                     | does not use postgres_fdw
            postgres_fdw | OPTIONS (host '/no/such/directory') | does not name one TCP host
            postgres_fdw | OPTIONS (host '127.0.0.1', options '-c role=x') | has the option
            """)
    void aServerThatOnlyTheControlServerCanReachIsLeftToIt(String wrapper, @Nullable String options, String reason)
            throws SQLException {
        control.execute(
                "DROP FOREIGN DATA WRAPPER IF EXISTS handless CASCADE; DROP SERVER IF EXISTS odd",
                "CREATE FOREIGN DATA WRAPPER handless",
                "CREATE SERVER odd FOREIGN DATA WRAPPER " + wrapper + " " + requireNonNullElse(options, ""),
                "CREATE TABLE t (k int) PARTITION BY LIST (k)",
                "CREATE FOREIGN TABLE t_0 PARTITION OF t DEFAULT SERVER odd");

        assertGoesThroughControl(superuser, reason);
        try (Connection connection = TestLogins.connect(superuser)) {
            assertThat(Catalog.shardLogins(connection, superuser))
                    .extracting(Login::database)
                    .containsExactly(cluster.shard(0).name(), cluster.shard(1).name());
        }
    }

    @Test
    void textRangesInALanguagesOrderGoThroughTheControlServer() throws SQLException {
        control.execute("CREATE TABLE t (k text COLLATE \"und-x-icu\") PARTITION BY RANGE (k)");
        cluster.attachPartition("t", "other", "k text", 0, "FOR VALUES FROM ('a') TO ('n')");

        assertGoesThroughControl(superuser, "collation other than");
    }

    @Test
    void textKeysInAnotherEncodingGoThroughTheControlServer() throws SQLException {
        control.execute("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
        Database latin = control.server().database("latin");
        latin.execute(
                "CREATE FOREIGN DATA WRAPPER w; CREATE SERVER s FOREIGN DATA WRAPPER w",
                "CREATE TABLE t (k text) PARTITION BY LIST (k)",
                "CREATE FOREIGN TABLE t_0 PARTITION OF t DEFAULT SERVER s");

        assertGoesThroughControl(TestLogins.superuser(latin), "encoding other than UTF8");
    }

    @Test
    void partitionsThatShareARemoteTableGoThroughTheControlServer() throws SQLException {
        control.execute("CREATE TABLE t (k int) PARTITION BY LIST (k)");
        cluster.attachPartition("t", "other", "k int", 0, "FOR VALUES IN (1)");
        control.execute("CREATE FOREIGN TABLE t_2 PARTITION OF t DEFAULT SERVER shard0 OPTIONS (table_name 'other')");

        assertGoesThroughControl(superuser, "several partitions share");
    }

    @Test
    void aPartitionNamedAsTheTargetKeepsItsBounds() throws SQLException {
        control.execute("CREATE TABLE other (k int) PARTITION BY LIST (k)");
        cluster.attachPartition("other", "t", "k int", 0, "FOR VALUES IN (1)");

        assertGoesThroughControl(superuser, "is a partition");
    }

    @Test
    void aRoleWithOnlyInsertWritesDirectlyOnceTheShardsKnowIt() throws SQLException {
        cluster.createHashTable("t", "k int", "k");
        Logins role = TestLogins.newRole(control, cluster.shard(0));
        String user = role.control().user();
        control.execute("GRANT INSERT ON t TO " + user);
        assertGoesThroughControl(role, "no working login");

        cluster.shard(1).execute("CREATE ROLE " + user + " LOGIN PASSWORD '" + TestLogins.PASSWORD + "'");
        assertGoesThroughControl(role, "may not insert");

        everywhere("GRANT INSERT ON t TO " + user);
        assertThat(discover(role).distributions())
                .extracting(shard -> shard.login().user())
                .containsExactly(user, user);

        cluster.shard(1).execute("ALTER TABLE t ENABLE ROW LEVEL SECURITY");
        assertGoesThroughControl(role, cluster.shard(1).name() + " has row security");
        control.execute("ALTER TABLE t ENABLE ROW LEVEL SECURITY");
        assertGoesThroughControl(role, "public.t has row security");
    }

    @Test
    void aMissingRemoteTableIsAFailureThatNamesItsShard() {
        cluster.createHashTable("t", "k int", "k");
        cluster.shard(1).execute("DROP TABLE t");

        assertThatThrownBy(() -> discover(superuser))
                .hasMessageContainingAll(
                        "no table public.t", cluster.shard(1).server().address());
    }

    @Test
    void aShardThatIsDownOrRefusesItsMappingIsAFailureThatNamesIt() {
        try (ShardedDatabase broken = ShardedDatabase.create(1)) {
            broken.createHashTable("t", "k int", "k");
            broken.control()
                    .execute("ALTER USER MAPPING FOR CURRENT_USER SERVER shard0 OPTIONS (SET password 'stale')");
            Logins logins = TestLogins.superuser(broken.control());
            PostgresServer shard = broken.shard(0).server();
            assertThatThrownBy(() -> discover(logins)).hasMessageContainingAll(shard.address(), "password is wrong");

            shard.stop();
            try {
                assertThatThrownBy(() -> discover(logins))
                        .hasFieldOrPropertyWithValue("kind", Failure.Kind.TRANSIENT)
                        .hasMessageContaining("Cannot reach " + shard.address());
            } finally {
                shard.restart();
            }
        }
    }

    @Test
    void theFingerprintChangesOnlyWhenRowsWouldGoElsewhere() throws SQLException {
        control.execute("CREATE TABLE t (k int) PARTITION BY LIST (k)");
        cluster.attachPartition("t", "other", "k int", 0, "FOR VALUES IN (1)");
        Topology before = discover(superuser);
        Logins renamed = Logins.from("localhost", null, null, null, control.environment());
        assertThat(discover(superuser)).isEqualTo(before);
        assertThat(discover(renamed).fingerprint()).isEqualTo(before.fingerprint());
        assertThat(before.toString()).doesNotContain(control.password());

        control.execute(
                "ALTER TABLE t DETACH PARTITION other", "ALTER TABLE t ATTACH PARTITION other FOR VALUES IN (2)");

        assertThat(discover(superuser).fingerprint()).isNotEqualTo(before.fingerprint());
    }

    @Test
    void aRoutingThatDisagreesWithTheServerStopsTheLoad() throws Exception {
        cluster.createHashTable("t", "k int", "k");
        try (Connection connection = TestLogins.connect(superuser)) {
            TargetTable table = Catalog.describe(connection, TableReference.parse("t"));
            Relation target = Relation.named(connection, List.of(table.name())).getFirst();
            Layout layout = new Layout(target, Partition.treeOf(connection, table.oid()), List.of("k"));

            assertThatThrownBy(() -> RoutingSample.check(connection, layout, new Routing.Leaf(0), table.columns()))
                    .hasMessageContainingAll("in public.t_1, but jdwload would put it in public.t_0");
        }
    }

    private static void assertGoesThroughControl(Logins logins, String reason) throws SQLException {
        Topology topology = discover(logins);

        assertThat(topology.whyThroughControl()).contains(reason);
        assertThat(topology.writesThroughWrapper()).isTrue();
        assertThat(topology.distributions()).extracting(Distribution::login).containsExactly(logins.control());
    }

    /// For a load of every column of `t` but `omitted`.
    private static Topology discover(Logins logins) throws SQLException {
        try (Connection connection = TestLogins.connect(logins)) {
            TargetTable table = Catalog.describe(connection, TableReference.parse("t"));
            List<Column> loaded = table.columns().stream()
                    .filter(column -> !column.name().equals("omitted"))
                    .toList();
            return Topology.discover(connection, table, loaded, logins);
        }
    }

    private static Distribution distribution(Database database, String schema, String table, String... columns) {
        return new Distribution(
                TestLogins.superuser(database).control(), new TableName(schema, table), List.of(columns));
    }

    private static void everywhere(String... sql) {
        control.execute(sql);
        cluster.shards().forEach(shard -> shard.execute(sql));
    }
}
