package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.postgres.login.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpsertTest extends WritingTest {
    /// A trigger that does nothing sends the load row by row.
    private void createTable(String columns, boolean rowByRow) throws SQLException {
        execute("CREATE TABLE t (" + columns + ")");
        if (rowByRow) {
            trigger("BEFORE UPDATE", "RETURN NEW;");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLastAcceptedRecordWins(boolean rowByRow) throws SQLException {
        createTable("id int PRIMARY KEY, v text CHECK (v <> 'bad')", rowByRow);
        execute("INSERT INTO t VALUES (1, 'old')");

        Load.Result result = load("t").upsert("id").commit("1|first", "2|x", "1|last", "2|y", "2|bad");

        assertThat(result.counts()).isEqualTo(new RowCounts(2, 1, 2, 0));
        assertThat(rows("t")).containsExactly("1|last", "2|y");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyChangedRowsAreRewritten(boolean rowByRow) throws SQLException {
        createTable("id int, n numeric, j json", rowByRow);
        execute("INSERT INTO t VALUES (1, 1.0, '{}'), (2, 1.0, '{}'), (3, 1.0, '{}'), (4, NULL, NULL)");

        Load.Result result = load("t").upsert("id").commit("1|1.0|{}", "2|1.00|{}", "3|1.0|{ }", "4||");

        assertThat(result.counts()).isEqualTo(new RowCounts(4, 0, 0, 0));
        assertThat(query("SELECT id FROM t WHERE ctid > '(0,4)' ORDER BY id")).containsExactly("2", "3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExistingRowGetsOnlyTheUpdateColumnsAndANewOneTheWholeLastRecord(boolean rowByRow) throws SQLException {
        createTable("id int PRIMARY KEY, a text, b text", rowByRow);
        execute("INSERT INTO t VALUES (1, 'old', 'old')");

        load("t").upsert("id").updating("a").commit("1|p|p", "2|q|q", "2|r|r");

        assertThat(rows("t")).containsExactly("1|p|old", "2|r|r");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void existingKeysCanBeSkipped(boolean rowByRow) throws SQLException {
        createTable("id int PRIMARY KEY, v text", rowByRow);
        execute("INSERT INTO t VALUES (1, 'old')");

        Load.Result result = load("t").upsert("id").skippingExisting().commit("1|new", "2|a", "2|b", "1|newer");

        assertThat(result.counts()).isEqualTo(new RowCounts(1, 0, 1, 2));
        assertThat(rows("t")).containsExactly("1|old", "2|b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeyThatMatchesSeveralRowsUpdatesThemAllAndCountsOnce(boolean rowByRow) throws SQLException {
        createTable("id int, v text", rowByRow);
        execute("INSERT INTO t VALUES (1, 'a'), (1, 'b'), (NULL, 'c')");

        assertThat(load("t").upsert("id").commit("1|z").counts()).isEqualTo(new RowCounts(1, 0, 0, 0));
        assertThat(rows("t")).containsExactly("1|z", "1|z", "|c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keysAreEqualAsTheirTypesSayEvenOffTheSearchPath(boolean rowByRow) throws SQLException {
        connection.setAutoCommit(false);
        execute(
                "CREATE SCHEMA hidden",
                "CREATE EXTENSION citext SCHEMA hidden",
                "CREATE TYPE e AS ENUM ('x')",
                "CREATE DOMAIN d AS e");
        createTable("name hidden.citext, n numeric, c char(3), e d, v text, UNIQUE (name, n, c, e)", rowByRow);
        execute("INSERT INTO t VALUES ('Ann', 1.0, 'a', 'x', 'old')");

        load("t").upsert("name", "n", "c", "e").run(List.of("ANN|1.00|a |x|first", "ann|1|a|x|last"));

        assertThat(rows("t")).containsExactly("Ann|1.0|a  |x|last");
    }

    @Test
    void aSecondUniqueIndexThatNobodyContestsStillLetsOneStatementDoItAll() throws SQLException {
        createTable("id int PRIMARY KEY, email text UNIQUE CHECK (email <> '7'), n serial UNIQUE", false);
        execute("INSERT INTO t VALUES (1, 'old'), (2, '2')");

        Load.Result result =
                load("t").columns("id", "email").upsert("id").commit(records(2_000, id -> id % 1_500 + "|" + id));

        assertThat(result.counts()).isEqualTo(new RowCounts(1_500, 1, 499, 0));
        assertThat(number("SELECT count(DISTINCT xmin::text) FROM t")).isOne();
    }

    @Test
    void anUpdateThatATriggerDropsIsFiltered() throws SQLException {
        execute("CREATE TABLE t (id int, v text)", "INSERT INTO t VALUES (1, 'old')");
        trigger("BEFORE UPDATE", "RETURN NULL;");

        assertThat(load("t").upsert("id").commit("1|new", "2|b").counts()).isEqualTo(new RowCounts(1, 0, 0, 1));
    }

    @Test
    void droppingDuplicatesStillLetsTheLastRecordWin() throws SQLException {
        createTable("id int, v text", false);

        Load.Result result = load("t").upsert("id").droppingDuplicates().commit("1|a", "1|b", "1|a");

        assertThat(result.counts()).isEqualTo(new RowCounts(1, 0, 1, 1));
        assertThat(rows("t")).containsExactly("1|a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecordMayReferToALaterOne(boolean rowByRow) throws SQLException {
        createTable("id int PRIMARY KEY, parent int REFERENCES t", rowByRow);

        Load.Result result = load("t").upsert("id").commit("1|", "1|2", "3|99", "2|");

        assertThat(result.counts()).isEqualTo(new RowCounts(2, 1, 1, 0));
        assertThat(rows("t")).containsExactly("1|2", "2|");
    }

    @Test
    void rowByRowNeedsNoIndexAndLeavesNone() throws SQLException {
        createTable("id int, v text", true);
        execute("INSERT INTO t SELECT i, 'old' FROM generate_series(1, 5000) i");
        connection.setAutoCommit(false);

        load("t").upsert("id").run(records(5_000, id -> 2 * id + "|new"));

        assertThat(number("SELECT pg_stat_get_xact_numscans('t'::regclass)")).isLessThan(10);
        assertThat(query("SELECT v, count(*) FROM t GROUP BY v ORDER BY v")).containsExactly("new|5000", "old|2500");
        assertThat(query("SELECT indexname FROM pg_indexes WHERE tablename = 't'"))
                .isEmpty();
    }

    @Test
    void anIdentityThatCannotBeUpdatedIsNamedWithTheCure() throws SQLException {
        createTable("id int GENERATED ALWAYS AS IDENTITY, code text", false);

        assertFails(() -> load("t").upsert("code").begin(), Failure.Kind.FAILED, "\"id\"", "--update-columns");
    }

    @Test
    void transactionsWithDifferentKeysDoNotWaitForEachOther() throws SQLException {
        createTable("id int PRIMARY KEY, v text", false);
        execute("INSERT INTO t VALUES (1, 'old'), (2, 'old')");

        load("t").upsert("id").shared().run(List.of("1|a", "3|a"));
        new Load(outsider, "t").upsert("id").shared().prepared().commit("2|b", "4|b");
        connection.commit();

        assertThat(rows("t")).containsExactly("1|a", "2|b", "3|a", "4|b");
    }

    @ParameterizedTest
    @CsvSource({"id int, false", "id int PRIMARY KEY, false", "id int PRIMARY KEY, true"})
    void aKeyThatAnotherWriterAddsMeanwhileIsUpdated(String key, boolean rowByRow) throws Exception {
        createTable(key + ", v text", rowByRow);
        outsider.setAutoCommit(false);
        Sql.execute(outsider, "INSERT INTO t VALUES (1, 'theirs')");

        try (ExecutorService loader = Executors.newSingleThreadExecutor()) {
            Future<Load.Result> result =
                    loader.submit(() -> load("t").upsert("id").commit("1|ours"));
            while (!result.isDone() && !SqlText.isTrue(outsider, "EXISTS (SELECT FROM pg_locks WHERE NOT granted)")) {
                Thread.sleep(5);
            }
            outsider.commit();

            assertThat(result.get().counts()).isEqualTo(new RowCounts(1, 0, 0, 0));
        }
        assertThat(rows("t")).containsExactly("1|ours");
    }
}
