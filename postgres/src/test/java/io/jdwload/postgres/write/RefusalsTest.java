package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Origin;
import io.jdwload.core.reject.Rejection;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest extends WritingTest {
    /// A trigger that does nothing sends the load row by row.
    private void takeRowByRow(boolean whether) throws SQLException {
        if (whether) {
            trigger("BEFORE INSERT", "RETURN NEW;");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRefusalHasItsOriginCodeColumnAndConstraint(boolean rowByRow) throws SQLException {
        execute(
                "CREATE TABLE p (id int PRIMARY KEY)",
                "INSERT INTO p VALUES (1)",
                "CREATE TABLE t (id int PRIMARY KEY, p int REFERENCES p INITIALLY DEFERRED, q int NOT NULL CHECK (q > 0))",
                "INSERT INTO t VALUES (9, 1, 1)");
        takeRowByRow(rowByRow);

        Load.Result result = load("t").staged().commit("1|1|1", "2|9|1", "3|1|0", "4|1|", "9|1|2", "1|1|3", "2||4");

        assertThat(result.refusals())
                .containsExactly(
                        "2 FOREIGN_KEY_VIOLATION p",
                        "3 CHECK_VIOLATION q",
                        "4 NULL_NOT_ALLOWED q",
                        "5 DUPLICATE_KEY id",
                        "6 DUPLICATE_KEY id");
        assertThat(result.rejections().getFirst().origin()).isEqualTo(new Origin(2_000, 2, 5));
        assertThat(result.rejections().stream().map(Rejection::problem).collect(Collectors.joining()))
                .containsSubsequence("t_p_fkey", "t_q_check", "not-null", "t_pkey", "t_pkey");
        assertThat(rows("t")).containsExactly("1|1|1", "2||4", "9|1|1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowMayReferToALaterOneButNotToARefusedOne(boolean rowByRow) throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, parent int REFERENCES t, CHECK (id <> 6))");
        takeRowByRow(rowByRow);

        Load.Result result = load("t").staged().commit("1|2", "2|3", "3|3", "4|5", "5|6", "6|", "7|99", "7|1");

        assertThat(result.refusedLines()).containsExactly(4L, 5L, 6L, 7L);
        assertThat(rows("t")).containsExactly("1|2", "2|3", "3|3", "7|1");
    }

    @Test
    void aForeignKeyThatIsNotEnforcedRefusesNothing() throws SQLException {
        execute(
                "CREATE TABLE p (id int PRIMARY KEY)",
                "CREATE TABLE t (p int REFERENCES p)",
                "ALTER TABLE t DISABLE TRIGGER ALL");

        assertThat(load("t").staged().commit("1").counts().loaded()).isOne();
    }

    @Test
    void aParentThatTheRoleCannotSeeStillCounts() throws SQLException {
        execute(
                "CREATE TABLE p (id int PRIMARY KEY)",
                "INSERT INTO p VALUES (1)",
                "ALTER TABLE p ENABLE ROW LEVEL SECURITY",
                "CREATE TABLE t (p int REFERENCES p)",
                "GRANT SELECT, INSERT ON p, t TO " + role,
                "SET ROLE " + role);

        assertThat(load("t").staged().commit("1", "2").refusals()).containsExactly("2 FOREIGN_KEY_VIOLATION p");
    }

    @Test
    void aRoleWithOnlyInsertGetsItsRejects() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)", "INSERT INTO t VALUES (1, 'old')");
        execute("GRANT INSERT (id, v) ON t TO " + role, "SET ROLE " + role);

        load("t").commit("5|direct");
        Load.Result result = load("t").staged().commit("1|new", "2|b", "2|c");

        execute("RESET ROLE");
        assertThat(result.refusedLines()).containsExactly(1L, 3L);
        assertThat(rows("t")).containsExactly("1|old", "2|b", "5|direct");
    }

    @Test
    void aRowThatAPolicyForbidsIsRefused() throws SQLException {
        execute(
                "CREATE TABLE t (id int)",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY small ON t USING (id < 5)",
                "GRANT SELECT, INSERT ON t TO " + role,
                "SET ROLE " + role);

        assertFails(() -> load("t").commit("1"), Failure.Kind.ROW_REFUSED);
        assertThat(load("t").staged().commit("1", "7", "2").refusals()).containsExactly("2 REFUSED_BY_SERVER");
        assertThat(rows("t")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"40P01", "53100", "42501", "54000", "42883"})
    void anErrorThatIsNoRowsFaultFailsTheLoad(String state) throws SQLException {
        execute("CREATE TABLE t (id int CHECK (id > 0))");
        trigger("AFTER INSERT", "RAISE SQLSTATE '" + state + "';");

        assertThatThrownBy(() -> load("t").staged().commit("0", "1"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
    }

    @Test
    void textIsReadAsCopyReadsItAndIsNeverCut() throws SQLException {
        execute(
                "CREATE DOMAIN code AS varchar(2)[] CHECK (cardinality(VALUE) < 3)",
                "CREATE TYPE pair AS (a int, b json)",
                "CREATE TABLE t (bits bit(2), codes code, span interval year, query tsquery, p pair NOT NULL)");

        Load.Result result = load("t")
                .staged()
                .commit("10|{ab}|2|a|(,)", "101||||(,)", "|{abc}|||(,)", "|{a,b,c}|||(,)", "|||& &|(,)", "||||");

        assertThat(result.refusals())
                .containsExactly(
                        "2 INVALID_VALUE bits",
                        "3 VALUE_TOO_LONG codes",
                        "4 CHECK_VIOLATION codes",
                        "5 INVALID_VALUE query",
                        "6 NULL_NOT_ALLOWED p");
        assertThat(rows("t")).containsExactly("10|{ab}|2 years|'a'|(,)");
    }

    @Test
    void aCharacterThatTheServersEncodingLacksIsARefusal() throws SQLException {
        String name = database.name() + "_latin";
        execute("CREATE DATABASE " + name + " ENCODING 'LATIN1' TEMPLATE template0");
        try (Connection latin = database.server().database(name).connect()) {
            Sql.execute(latin, "CREATE TABLE t (v varchar(2), j jsonb)");

            Load.Result result = new Load(latin, "t").staged().commit("éé|\"é\"", "€|1", "a|\"€\"");

            assertThat(result.refusals()).containsExactly("2 INVALID_VALUE v", "3 INVALID_VALUE j");
            assertThat(Sql.<String>one(latin, row -> row.getString(1), "SELECT v || j::text FROM t"))
                    .isEqualTo("éé\"é\"");
        }
    }

    @Test
    void aValueTooLargeForItsIndexIsARefusal() throws SQLException {
        execute("CREATE TABLE t (v text PRIMARY KEY)");
        byte[] noise = new byte[4_000];
        new Random(1).nextBytes(noise);

        assertThat(load("t")
                        .staged()
                        .commit("a", HexFormat.of().formatHex(noise), "b")
                        .refusedLines())
                .containsExactly(2L);
    }

    @Test
    void rowByRowKeepsFewSubtransactions() throws SQLException {
        execute("CREATE TABLE t (id int)");
        trigger("BEFORE INSERT", "IF NEW.id % 5000 = 0 THEN RAISE 'no'; END IF; RETURN NEW;");

        Load.Result result = load("t").staged().commit(records(20_000, String::valueOf));

        assertThat(result.refusedLines()).containsExactly(5_000L, 10_000L, 15_000L, 20_000L);
        assertThat(number("SELECT count(DISTINCT xmin::text) FROM t")).isLessThan(64);
    }

    @Test
    void manyRefusalsComeInInputOrder() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY CHECK (id > 0))");

        Load.Result result = load("t").staged().commit(records(9_000, id -> String.valueOf(id % 2)));

        assertThat(result.refusedLines()).hasSize(8_999).isSorted();
    }

    @Test
    void onlyIdenticalRowsAreDropped() throws SQLException {
        execute("CREATE TABLE t (id int, j json, p point, n numeric, CHECK (id > 0))");

        Load.Result result = load("t")
                .droppingDuplicates()
                .commit(
                        "1|{}|(1,2)|1.0",
                        "1|{}|(1,2)|1.00",
                        "1|{ }|(1,2)|1.0",
                        "1|{}|(1,2)|1.0",
                        "2|||",
                        "2|||",
                        "0|||",
                        "0|||");

        assertThat(result.counts()).isEqualTo(new RowCounts(4, 1, 0, 3));
        assertThat(result.refusedLines()).containsExactly(7L);
    }

    @Test
    void aRoleThatCannotStageIsToldWhatToGrant() throws SQLException {
        connection.setAutoCommit(false);
        execute(
                "CREATE TABLE t (id int)",
                "GRANT INSERT ON t TO " + role,
                "REVOKE TEMPORARY ON DATABASE " + database.name() + " FROM PUBLIC",
                "SET ROLE " + role);

        assertFails(() -> load("t").staged().commit("1"), Failure.Kind.FAILED, "TEMPORARY");
    }
}
