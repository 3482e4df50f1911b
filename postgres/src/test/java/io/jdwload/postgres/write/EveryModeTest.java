package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.RowCounts;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Promises that hold on each path through the writer.
class EveryModeTest extends WritingTest {
    enum Way {
        APPEND,
        RELOAD,
        STAGED_APPEND,
        STAGED_RELOAD,
        UPSERT;

        Load of(Load load, String key) {
            return switch (this) {
                case APPEND -> load;
                case RELOAD -> load.reload();
                case STAGED_APPEND -> load.staged();
                case STAGED_RELOAD -> load.reload().staged();
                case UPSERT -> load.upsert(key);
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void identityGeneratedDefaultedAndDroppedColumnsGetTheirValues(Way way) throws SQLException {
        execute(
                "CREATE TABLE t (gone int, id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,"
                        + " d int GENERATED ALWAYS AS (q * 2) STORED, q int, note text DEFAULT 'none')",
                "ALTER TABLE t DROP COLUMN gone");

        way.of(load("t").columns("id", "q"), "id").commit("7|5");

        assertThat(rows("t")).containsExactly("7|10|5|none");
    }

    @ParameterizedTest
    @EnumSource
    void anyNameWorksAndNoStagingTableOutlivesAPreparedTransaction(Way way) throws SQLException {
        String table = "\"My S " + way + "\".\"Order.Lines '$$ %s ?\\" + "x".repeat(42) + "\"";
        execute(
                "CREATE SCHEMA \"My S " + way + "\"",
                "CREATE TABLE " + table + " (\"Id\" serial PRIMARY KEY, \"select\" text UNIQUE,"
                        + " \"a\"\"b'%?\\\" text CHECK (\"a\"\"b'%?\\\" <> '?'), s int, changed inet)");

        way.of(load(table), "Id").prepared().commit("1|a|b|2|::1");
        Load.Result rowByRow = way.of(load(table), "Id").staged().commit("1|a|b|2|::1", "2|a|c||", "3|c|?||", "4||||x");

        assertThat(rows(table)).containsExactly("1|a|b|2|::1");
        assertThat(rowByRow.refusals())
                .endsWith("2 DUPLICATE_KEY select", "3 CHECK_VIOLATION a\"b'%?\\", "4 INVALID_VALUE changed");
        assertThat(query("SELECT relname FROM pg_class WHERE relname LIKE 'jdwload%'"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void noSettingOutlivesTheTransaction(Way way) throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        List<String> settings = query("SELECT name, setting FROM pg_settings");

        way.of(load("t"), "id").commit("1|a");

        assertThat(query("SELECT name, setting FROM pg_settings")).isEqualTo(settings);
    }

    @ParameterizedTest
    @EnumSource
    void noRowsAtAllIsALoadToo(Way way) throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (9)");

        assertThat(way.of(load("t"), "id").commit().counts()).isEqualTo(RowCounts.NONE);

        assertThat(rows("t")).hasSize(way == Way.RELOAD || way == Way.STAGED_RELOAD ? 0 : 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"STAGED_APPEND", "STAGED_RELOAD", "UPSERT"})
    void aRowThatFitsNoPartitionIsRefused(Way way) throws SQLException {
        execute(
                "CREATE TABLE t (id int, d date) PARTITION BY RANGE (d)",
                "CREATE TABLE t_2024 PARTITION OF t FOR VALUES FROM ('2024-01-01') TO ('2025-01-01')");

        for (String table : List.of("t", "t_2024")) {
            Load.Result result = way.of(load(table), "id").commit("1|2024-05-01", "2|2030-01-01");

            assertThat(result.refusals()).containsExactly("2 NO_PARTITION d");
            assertThat(rows("t")).containsOnly("1|2024-05-01");
        }
    }

    @ParameterizedTest
    @EnumSource
    void foreignTablesAreWrittenThroughTheirServer(Way way) throws SQLException {
        createServerSelf();
        execute(
                "CREATE TABLE remote (id int PRIMARY KEY, v text CHECK (v <> 'bad'))",
                "CREATE TABLE t (id int, v text) PARTITION BY RANGE (id)",
                "CREATE FOREIGN TABLE far PARTITION OF t FOR VALUES FROM (0) TO (9) SERVER self OPTIONS (table_name 'remote')");

        way.of(load("t"), "id").commit("1|a");
        Load.Result result = way.of(load("far"), "id").staged().commit("2|bad", "3|c", "1|b");

        assertThat(result.refusals()).startsWith("1 CHECK_VIOLATION");
        assertThat(rows("remote"))
                .containsExactly(way == Way.APPEND || way == Way.STAGED_APPEND ? "1|a" : "1|b", "3|c");
    }
}
