package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HousekeepingTest extends WritingTest {
    private static final TableName TABLE = new TableName("public", "t");
    private static final String ESTIMATE = "SELECT reltuples FROM pg_class WHERE relname = 't'";

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            serial;                                                      1|2;     3
            bigint GENERATED ALWAYS AS IDENTITY;                         1;       2
            int GENERATED ALWAYS AS IDENTITY (START 100);                7;       100
            int GENERATED ALWAYS AS IDENTITY (INCREMENT 10);             25;      31
            int GENERATED ALWAYS AS IDENTITY (INCREMENT -1);             -5|3;    -6
            int GENERATED ALWAYS AS IDENTITY (MAXVALUE 50);              9|99;    10
            bigserial;                                                   9007199254740993;  9007199254740994
            """)
    void theNextValuePassesThoseLoadedAndNeverGoesBack(String type, String loaded, long next) throws SQLException {
        execute("CREATE TABLE t (\"Id\" " + type + ")");
        load("t").commit(loaded.split("\\|"));

        assertThat(Housekeeping.advanceSequences(connection, TABLE, List.of("Id")))
                .isEmpty();

        assertThat(number("INSERT INTO t DEFAULT VALUES RETURNING \"Id\"")).isEqualTo(next);
    }

    @Test
    void aShardedParentsSequencePassesEveryShard() throws SQLException {
        createServerSelf();
        execute(
                "CREATE TABLE remote AS SELECT 41 AS id",
                "CREATE TABLE t (id serial) PARTITION BY LIST (id)",
                "CREATE TABLE near PARTITION OF t FOR VALUES IN (7)",
                "INSERT INTO near VALUES (7)",
                "CREATE FOREIGN TABLE far PARTITION OF t FOR VALUES IN (41) SERVER self OPTIONS (table_name 'remote')");

        Housekeeping.advanceSequences(connection, TABLE, List.of("id"));

        assertThat(number("SELECT nextval('t_id_seq')")).isEqualTo(42);
    }

    @Test
    void aSequenceThatTheRoleMayNotSetIsReported() throws SQLException {
        execute(
                "CREATE TABLE t (id serial, other serial)",
                "INSERT INTO t VALUES (5, 5)",
                "GRANT SELECT ON t TO " + role);
        execute("GRANT UPDATE ON t_other_seq TO " + role, "SET ROLE " + role);

        assertThat(Housekeeping.advanceSequences(connection, TABLE, List.of("id", "other")))
                .containsExactly("id");
        assertThat(number("SELECT nextval('t_other_seq')")).isEqualTo(6);
    }

    @Test
    void onlyAMaterialChangeIsAnalyzed() throws SQLException {
        execute("CREATE TABLE t WITH (autovacuum_enabled = off) AS SELECT generate_series(1, 1000) AS id");
        Housekeeping.analyzeIfChanged(connection, TABLE, 1_000);
        assertThat(number(ESTIMATE)).isEqualTo(1_000);

        execute("INSERT INTO t SELECT generate_series(1, 100)");
        Housekeeping.analyzeIfChanged(connection, TABLE, 100);
        assertThat(number(ESTIMATE)).isEqualTo(1_000);
    }

    @ParameterizedTest
    @CsvSource({"'', 11, 1000", "WITH (autovacuum_enabled = off), 101, 0"})
    void theSampleIsSmallOnlyWhereAutovacuumWillTakeAFullOne(String options, int bounds, int changesLeft)
            throws SQLException {
        execute(
                "CREATE TABLE t " + options + " AS SELECT generate_series(1, 1000) AS id",
                "SELECT pg_stat_force_next_flush()");
        Housekeeping.analyzeIfChanged(connection, TABLE, 1_000);
        assertThat(number("SELECT cardinality(histogram_bounds::text::int[]) FROM pg_stats WHERE tablename = 't'"))
                .isEqualTo(bounds);
        assertThat(number("SELECT n_mod_since_analyze FROM pg_stat_user_tables WHERE relname = 't'"))
                .isEqualTo(changesLeft);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHARE", "ACCESS EXCLUSIVE"})
    void analyzingNeverWaitsForALock(String lock) throws SQLException {
        execute(
                "CREATE TABLE t WITH (autovacuum_enabled = off) AS SELECT generate_series(1, 1000) AS id",
                "SET lock_timeout = 0");
        outsider.setAutoCommit(false);
        Sql.execute(outsider, "LOCK t IN " + lock + " MODE");

        Housekeeping.analyzeIfChanged(connection, TABLE, 1_000);

        assertThat(number(ESTIMATE)).isEqualTo(-1);
    }
}
