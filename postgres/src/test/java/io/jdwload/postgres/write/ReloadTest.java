package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Failure;
import io.jdwload.postgres.login.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadTest extends WritingTest {
    private static final String DEFINITION = """
            SELECT concat_ws(' ', pg_get_indexdef(oid), reltablespace, obj_description(oid), indisclustered, indisreplident,
                             ARRAY(SELECT attstattarget FROM pg_attribute WHERE attrelid = oid))
            FROM pg_index JOIN pg_class ON oid = indexrelid WHERE relnamespace = 'public'::regnamespace
            UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid), obj_description(oid))
            FROM pg_constraint WHERE connamespace = 'public'::regnamespace
            UNION ALL SELECT concat_ws(' ', oid, relacl, relreplident, relkind) FROM pg_class
            WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v')
            ORDER BY 1""";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everythingButTheRowsEndsAsItBegan(boolean staged) throws SQLException {
        execute("""
                CREATE TABLE t (id int PRIMARY KEY WITH (fillfactor = 70), v text NOT NULL,
                    CONSTRAINT later UNIQUE (v, id) DEFERRABLE, CONSTRAINT "Told" UNIQUE NULLS NOT DISTINCT (id) INCLUDE (v),
                    CONSTRAINT remarked UNIQUE (id, v), EXCLUDE USING hash (id WITH =));
                CREATE UNIQUE INDEX identity ON t (v); ALTER TABLE t REPLICA IDENTITY USING INDEX identity;
                CREATE INDEX ordered ON t (v DESC); ALTER TABLE t CLUSTER ON ordered;
                CREATE INDEX sampled ON t (upper(v)); ALTER INDEX sampled ALTER 1 SET STATISTICS 7;
                CREATE INDEX noted ON t USING brin (id); COMMENT ON INDEX noted IS 'a note';
                CREATE UNIQUE INDEX partial ON t (lower(v) COLLATE "C") WHERE id > 0;
                COMMENT ON CONSTRAINT remarked ON t IS 'a remark';
                CREATE TABLE child (id int CONSTRAINT "To t" REFERENCES t ON DELETE CASCADE);
                COMMENT ON CONSTRAINT "To t" ON child IS 'it''s a key';
                CREATE VIEW names AS SELECT v FROM t; GRANT SELECT ON t TO PUBLIC;
                INSERT INTO t VALUES (9, 'old')""");
        List<String> definition = query(DEFINITION);

        long index = number("SELECT 't_pkey'::regclass::oid");

        load("t").reload().staged(staged).commit(largeLoad());

        assertThat(number("SELECT 't_pkey'::regclass::oid")).isNotEqualTo(index);

        assertThat(query(DEFINITION)).isEqualTo(definition);
        assertThat(rows("names")).hasSize(5_000).doesNotContain("old");
    }

    @Test
    void aKeyThatAViewReliesOnStaysInPlace() throws SQLException {
        execute(
                "CREATE TABLE t (id int PRIMARY KEY, v text)",
                "CREATE VIEW grouped AS SELECT id, v FROM t GROUP BY id");

        load("t").reload().commit(largeLoad());

        assertThat(rows("grouped")).hasSize(5_000);
    }

    @Test
    void aFailureKeepsTheOldRowsAndIndexes() throws SQLException {
        execute(
                "CREATE TABLE t (id int, v text)",
                "CREATE UNIQUE INDEX ON t (lower(v))",
                "INSERT INTO t VALUES (9, 'old')");
        List<String> definition = query(DEFINITION);

        List<String> records =
                Stream.concat(largeLoad().stream(), Stream.of("1|a", "2|A")).toList();

        assertFails(() -> load("t").reload().commit(records), Failure.Kind.ROW_REFUSED);
        assertThat(rows("t")).containsExactly("9|old");

        assertThat(load("t").reload().staged().commit(records).refusals()).containsExactly("5002 DUPLICATE_KEY v");
        assertThat(query(DEFINITION)).isEqualTo(definition);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theOwnerCanReloadAReferencedTableWithRowsThatKeepItsKeys(boolean staged) throws SQLException {
        execute("""
                CREATE TABLE t (id int PRIMARY KEY, v text) PARTITION BY HASH (id);
                CREATE TABLE t_all PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0);
                CREATE TABLE child (id int REFERENCES t ON DELETE CASCADE) PARTITION BY LIST (id);
                CREATE TABLE child_all PARTITION OF child DEFAULT;
                INSERT INTO t VALUES (1, 'old'); INSERT INTO child VALUES (1)""");
        List<String> definition = query(DEFINITION);

        assertFails(
                () -> load("t").reload().staged(staged).commit("2|b"),
                Failure.Kind.FAILED,
                "child_id_fkey",
                "-M upsert");
        assertFails(
                () -> load("t_all").reload().staged(staged).commit("1|new"), Failure.Kind.FAILED, "could change child");
        load("t").reload().staged(staged).commit("1|new");

        assertThat(rows("t")).containsExactly("1|new");
        assertThat(rows("child")).containsExactly("1");
        assertThat(query(DEFINITION)).isEqualTo(definition);
    }

    @ParameterizedTest
    @CsvSource({
        "ON DELETE CASCADE, could change child",
        "ON DELETE SET NULL, could change child",
        "'', refers to its rows"
    })
    void anotherRoleNeverChangesAReferringTable(String action, String cause) throws SQLException {
        createReferencedTableForRole(action);

        assertFails(() -> load("t").reload().commit("1|new"), Failure.Kind.FAILED, cause, "empty the referring table");
        assertThat(rows("child")).containsExactly("1");

        execute("DELETE FROM child");
        load("t").reload().commit("2|new");
        assertThat(rows("t")).containsExactly("2|new");
    }

    @Test
    void aDeferrableKeyLetsAnotherRoleReplaceTheRowsItRefersTo() throws SQLException {
        createReferencedTableForRole("DEFERRABLE");

        load("t").reload().commit("1|direct");
        load("t").reload().staged().commit("1|staged");

        assertFails(() -> load("t").reload().staged().commit("2|b"), Failure.Kind.FAILED, "the input lacks");
        assertThat(rows("t")).containsExactly("1|staged");
    }

    @Test
    void deleteIsEnoughUnlessItWouldLeaveRows() throws SQLException {
        execute(
                "CREATE TABLE t (id int PRIMARY KEY)",
                "INSERT INTO t VALUES (1), (9)",
                "GRANT INSERT ON t TO " + role,
                "SET ROLE " + role);
        assertFails(() -> load("t").reload().commit("1"), Failure.Kind.FAILED, "TRUNCATE");

        Sql.execute(outsider, "GRANT DELETE ON t TO " + role);
        load("t").reload().commit("1");

        Sql.execute(outsider, "ALTER TABLE t ENABLE ROW LEVEL SECURITY");
        assertFails(() -> load("t").reload().staged().commit("2"), Failure.Kind.FAILED, "TRUNCATE");
        execute("RESET ROLE");
        assertThat(rows("t")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({"CREATE VIEW v AS TABLE t, v, view", "CREATE TABLE heir () INHERITS (t), t, inherit"})
    void rowsThatBelongToAnotherTableAreNotEmptied(String definition, String target, String cause) throws SQLException {
        execute("CREATE TABLE t (id int)", definition);

        assertFails(() -> load("t").into(target).reload().staged().commit("1"), Failure.Kind.FAILED, cause);
    }

    private void createReferencedTableForRole(String action) throws SQLException {
        execute(
                "CREATE TABLE t (id int PRIMARY KEY, v text)",
                "CREATE TABLE child (id int REFERENCES t " + action + ")");
        execute(
                "INSERT INTO t VALUES (1, 'old')",
                "INSERT INTO child VALUES (1)",
                "GRANT ALL ON t, child TO " + role,
                "SET ROLE " + role);
    }
}
