package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Failure;
import io.jdwload.core.RowCounts;
import io.jdwload.postgres.login.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectWriterTest extends WritingTest {
    private static final String STORAGE = "SELECT pg_relation_filenode('t'), 't_pkey'::regclass::oid";

    @Test
    void rowsSpanningManyCopyStatementsAllLand() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");

        Load.Result result = load("t").shared().commit(largeLoad());

        assertThat(result.counts()).isEqualTo(new RowCounts(5_000, 0, 0, 0));
        assertThat(rows("t")).isEqualTo(largeLoad().stream().sorted().toList());
    }

    @Test
    void aRefusalSurfacesBeforeTheInputEnds() throws SQLException {
        execute("CREATE TABLE t (id int CHECK (id > 1), v text)");
        Load load = load("t").shared();
        BatchWriter writer = load.begin();

        assertFails(() -> load.write(writer, largeLoad()), Failure.Kind.ROW_REFUSED, "t_id_check");
    }

    @Test
    void aDeferredConstraintIsCheckedBeforeTheCommit() throws SQLException {
        execute("CREATE TABLE p (id int PRIMARY KEY)", "CREATE TABLE t (p int REFERENCES p INITIALLY DEFERRED)");

        assertFails(() -> load("t").run(List.of("1")), Failure.Kind.ROW_REFUSED, "t_p_fkey");
    }

    @Test
    void typesWithoutAnEncoderGoByText() throws SQLException {
        execute("CREATE TABLE t (id int, tags text[], query tsquery)");

        load("t").commit("1|{\"a\tb\"}|'x' & 'y'", "2||");

        assertThat(rows("t")).containsExactly("1|{\"a\tb\"}|'x' & 'y'", "2||");
        assertFails(() -> load("t").commit("3|{}|& &"), Failure.Kind.ROW_REFUSED, "tsquery");
    }

    @Test
    void rowsThatATriggerDropsAreFilteredAndItsNoticesStallNothing() throws SQLException {
        execute("CREATE TABLE t (id int, v text)");
        trigger("BEFORE INSERT", "RAISE WARNING '%', NEW.v; IF NEW.id % 5 = 0 THEN RETURN NULL; END IF; RETURN NEW;");

        Load.Result result = load("t").commit(records(2_000, id -> id + "|" + "x".repeat(10_000)));

        assertThat(result.counts()).isEqualTo(new RowCounts(1_600, 0, 0, 400));
    }

    @Test
    void aRowMayReferToOneFarLater() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text, parent int DEFAULT 5000 REFERENCES t)");

        assertThat(load("t").columns("id", "v").commit(largeLoad()).counts().loaded())
                .isEqualTo(5_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE VIEW t AS TABLE base",
                "CREATE TABLE t (id int); CREATE RULE r AS ON INSERT TO t DO ALSO INSERT INTO base VALUES (NEW.id)",
                "CREATE TABLE t (id int); CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS"
                        + " $$BEGIN RAISE INFO 'hello'; INSERT INTO base VALUES (NEW.id); RETURN NEW; END$$;"
                        + " CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()"
            })
    void whatCopyCannotDoIsLeftToStaging(String definition) throws SQLException {
        execute("CREATE TABLE base (id int PRIMARY KEY)", definition);

        assertFails(() -> load("base").into("t").commit("1"), Failure.Kind.ROW_REFUSED);

        assertThat(load("base").into("t").staged().commit("1", "1", "2").refusals())
                .containsExactly("2 DUPLICATE_KEY");
        assertThat(rows("base")).containsExactly("1", "2");
    }

    @Test
    void aLargeLoadIntoAnEmptyTableIsFrozenAndIndexedAfterwards() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        long index = number("SELECT 't_pkey'::regclass::oid");

        load("t").commit(largeLoad());

        assertThat(number("SELECT 't_pkey'::regclass::oid")).isNotEqualTo(index);
        assertThat(number("SELECT relallvisible FROM pg_class WHERE relname = 't'"))
                .isGreaterThan(500);
        assertThat(number("SELECT count(*) FROM t")).isEqualTo(5_000);
    }

    @Test
    void aSmallLoadIntoAnEmptyTableLetsReadersIn() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");

        load("t").run(List.of("1|a"));

        assertThat(Sql.<Long>one(outsider, row -> row.getLong(1), "SELECT count(*) FROM t"))
                .isZero();
        assertThat(rows("t")).containsExactly("1|a");
    }

    @Test
    void aLargeLoadDoesNotWaitForAReader() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        outsider.setAutoCommit(false);
        Sql.execute(outsider, "TABLE t");

        assertThat(load("t").commit(largeLoad()).counts().loaded()).isEqualTo(5_000);
    }

    @Test
    void aRowCommittedAfterTheTableWasFoundEmptySurvives() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        Load load = load("t");
        BatchWriter writer = load.begin();
        Sql.execute(outsider, "INSERT INTO t VALUES (0, 'theirs')");

        load.write(writer, largeLoad());
        writer.finish(_ -> {});

        assertThat(number("SELECT count(*) FROM t")).isEqualTo(5_001);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE PUBLICATION everything FOR TABLE t",
                "CREATE TABLE child (id int REFERENCES t)",
                "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'no'; END$$;"
                        + " CREATE TRIGGER f BEFORE TRUNCATE ON t EXECUTE FUNCTION f()",
                "CREATE FUNCTION f() RETURNS event_trigger LANGUAGE plpgsql AS $$BEGIN END$$;"
                        + " CREATE EVENT TRIGGER f ON sql_drop EXECUTE FUNCTION f()"
            })
    void anAppendTakesNoShortcutThatSomethingWouldNotice(String watcher) throws SQLException {
        connection.setAutoCommit(false);
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)", watcher);
        List<String> storage = query(STORAGE);

        load("t").run(largeLoad());

        assertThat(query(STORAGE)).isEqualTo(storage);
    }

    @Test
    void anEarlyDuplicateIsRefusedWithoutWaitingForTheIndexBuild() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        Load load = load("t");
        BatchWriter writer = load.begin();
        load.write(writer, List.of("7|early"));

        assertFails(() -> load.write(writer, largeLoad()), Failure.Kind.ROW_REFUSED, "t_pkey");
    }

    @Test
    void aDeferredForeignKeyDoesNotKeepALargeLoadFromItsShortcuts() throws SQLException {
        execute("CREATE TABLE p (id int PRIMARY KEY)", "INSERT INTO p SELECT generate_series(1, 5000)");
        execute("CREATE TABLE t (id int PRIMARY KEY REFERENCES p INITIALLY DEFERRED, v text)");

        assertThat(load("t").commit(largeLoad()).counts().loaded()).isEqualTo(5_000);
    }

    @Test
    void aDuplicateFoundByTheIndexBuildIsARefusalThatStagingThenNames() throws SQLException {
        execute("CREATE TABLE t (id int PRIMARY KEY, v text)");
        List<String> storage = query(STORAGE);
        List<String> records =
                Stream.concat(largeLoad().stream(), Stream.of("7|again")).toList();

        assertFails(() -> load("t").commit(records), Failure.Kind.ROW_REFUSED, "t_pkey");
        assertThat(query(STORAGE)).isEqualTo(storage);

        assertThat(load("t").staged().commit(records).refusals()).containsExactly("5001 DUPLICATE_KEY id");
        assertThat(query(STORAGE)).isNotEqualTo(storage);
    }
}
