package io.jdwload.postgres.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.RowCounts;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Random tables and rows, loaded by the writer and by an oracle that gives PostgreSQL one row at a time.
class OneAtATimeTest extends WritingTest {
    private static final int CASES = Integer.getInteger("jdwload.cases", 40);
    private static final List<String> COLUMNS = List.of("k", "a", "b", "v", "n", "tags");

    /// Those that can be decided in sets.
    private static final List<String> PLAIN_RULES = List.of(
            "ALTER TABLE t ADD UNIQUE (k)",
            "ALTER TABLE t ADD UNIQUE (k, a)",
            "ALTER TABLE t ADD UNIQUE (a, b)",
            "ALTER TABLE t ADD UNIQUE NULLS NOT DISTINCT (b, v)",
            "ALTER TABLE t ADD UNIQUE (n, a) DEFERRABLE INITIALLY DEFERRED",
            "CREATE UNIQUE INDEX ON t (lower(v), a) INCLUDE (b)",
            "CREATE UNIQUE INDEX ON t (b) WHERE a > 3",
            "CREATE UNIQUE INDEX ON t (v COLLATE ignoring_case, n)",
            "CREATE UNIQUE INDEX ON t (v text_pattern_ops, k DESC)",
            "CREATE UNIQUE INDEX ON t (tags, b) NULLS NOT DISTINCT",
            "ALTER TABLE t ALTER a SET NOT NULL",
            "ALTER TABLE t ADD CHECK (a <> b)",
            "ALTER TABLE t ADD CHECK (v !~ '^c?$')",
            "ALTER TABLE t ADD CHECK (b <> 2) NOT VALID",
            "ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES parent (x)",
            "ALTER TABLE t ADD FOREIGN KEY (b) REFERENCES parent (y) DEFERRABLE INITIALLY DEFERRED",
            "ALTER TABLE t ADD FOREIGN KEY (a, b) REFERENCES pairs MATCH FULL",
            "ALTER TABLE t ADD FOREIGN KEY (b, a) REFERENCES pairs NOT VALID");

    private static final List<String> HARD_RULES = List.of(
            "ALTER TABLE t ADD CHECK (10 / b > 0)",
            "ALTER TABLE t ADD CHECK (omitted <> a)",
            "ALTER TABLE t ADD CHECK (doubled <> 4)",
            "CREATE UNIQUE INDEX ON t (doubled, v)",
            "ALTER TABLE t ADD EXCLUDE USING gist (int4range(a, a + b, '[]') WITH &&) WHERE (v = 'a')",
            "ALTER TABLE t_low ADD CHECK (a <> 1)",
            "ALTER TABLE t_low ALTER v SET NOT NULL",
            "CREATE UNIQUE INDEX ON t_low (a)",
            "CREATE TRIGGER shift BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION shift()",
            "CREATE TRIGGER quota AFTER INSERT OR UPDATE ON t FOR EACH ROW EXECUTE FUNCTION quota()");

    @BeforeEach
    void createSurroundings() throws SQLException {
        execute("""
                CREATE COLLATION ignoring_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                CREATE DOMAIN amount AS numeric CHECK (VALUE < 4);
                CREATE TABLE parent (x bigint UNIQUE, y smallint UNIQUE);
                INSERT INTO parent SELECT i, i + 1 FROM generate_series(0, 5) i;
                CREATE TABLE pairs (x int, y int, PRIMARY KEY (x, y)) PARTITION BY HASH (x);
                CREATE TABLE all_pairs PARTITION OF pairs FOR VALUES WITH (MODULUS 1, REMAINDER 0);
                INSERT INTO pairs SELECT x, y FROM generate_series(0, 6) x, generate_series(0, 6) y WHERE x + y <> 6;
                CREATE FUNCTION shift() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN
                    IF NEW.b = 5 THEN RETURN NULL; END IF;
                    NEW.a := (NEW.a + 1) % 7; RETURN NEW; END$$;
                CREATE FUNCTION quota() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN
                    IF (SELECT count(*) FROM t WHERE b = NEW.b) > 3 THEN RAISE 'over quota'; END IF;
                    RETURN NULL; END$$""");
    }

    @Test
    void anAppendEndsAsInsertingOneRowAtATimeWouldWhereverItsBatchesAreCut() throws SQLException {
        for (int seed = 0; seed < CASES; seed++) {
            var random = new Random(seed * 7919L);
            boolean hard = seed % 3 == 0;
            String description = "seed " + seed + ": " + createTable(random, hard);
            List<String> records = records(random.nextInt(40), _ -> record(random));
            int cut = random.nextInt(records.size() + 1);
            Outcome expected = oracle(records, Oracle::insert);

            Load load = load("t").columns(COLUMNS.toArray(String[]::new)).staged();
            long inserted = insertions();
            Load.Result first = load.run(records.subList(0, cut));
            Load.Result second = load.run(records.subList(cut, records.size()));

            List<Long> refused = Stream.concat(first.refusedLines().stream(), second.refusedLines().stream())
                    .toList();
            assertThat(new Outcome(first.counts().plus(second.counts()), refused, rows("t")))
                    .as(description)
                    .isEqualTo(expected);
            if (!hard) {
                assertThat(insertions() - inserted)
                        .as("rows tried, " + description)
                        .isEqualTo(expected.counts.loaded());
            }
            connection.rollback();
        }
    }

    @Test
    void anUpsertEndsAsUpsertingOneRowAtATimeWould() throws SQLException {
        for (int seed = 0; seed < CASES; seed++) {
            var random = new Random(seed * 104_729L);
            String description = "seed " + seed + ": " + createTable(random, seed % 3 == 0);
            List<String> records = records(random.nextInt(random.nextBoolean() ? 6 : 30), _ -> record(random));
            Load load = load("t").columns(COLUMNS.toArray(String[]::new)).upsert("k");
            List<String> updated = switch (random.nextInt(5)) {
                case 0 -> List.of();
                case 1 -> List.of("a", "v");
                default -> COLUMNS.subList(1, COLUMNS.size());
            };
            boolean skipExisting = updated.isEmpty() && random.nextInt(4) > 0;
            load = skipExisting ? load.skippingExisting() : load.updating(updated.toArray(String[]::new));
            Outcome expected = oracle(records, (oracle, record) -> oracle.upsert(record, updated, skipExisting));

            Load.Result result = load.run(records);

            assertThat(new Outcome(result.counts(), result.refusedLines(), rows("t")))
                    .as(description + " updating " + updated + " with " + records)
                    .isEqualTo(expected);
            connection.rollback();
        }
    }

    /// Opens a transaction, and returns the rules that the table took.
    private List<String> createTable(Random random, boolean hard) throws SQLException {
        connection.setAutoCommit(false);
        String table = "CREATE TABLE t (k int, a int, b int, v text, n amount, tags int[], omitted int DEFAULT 3,"
                + " doubled int GENERATED ALWAYS AS (a * 2) STORED)";
        List<String> statements = new ArrayList<>();
        statements.add(random.nextInt(3) > 0 ? table : table + """
                 PARTITION BY RANGE (k);
                CREATE TABLE t_low PARTITION OF t FOR VALUES FROM (0) TO (10);
                CREATE TABLE t_high PARTITION OF t FOR VALUES FROM (12) TO (30) PARTITION BY HASH (k);
                CREATE TABLE t_0 PARTITION OF t_high FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE t_1 PARTITION OF t_high FOR VALUES WITH (MODULUS 4, REMAINDER 1)""");
        for (int count = random.nextInt(7); count > 0; count--) {
            statements.add(pick(random, PLAIN_RULES));
        }
        for (int count = hard ? 2 : 0; count > 0; count--) {
            statements.add(pick(random, HARD_RULES));
        }
        for (int count = random.nextInt(15); count > 0; count--) {
            // The NOT VALID constraints may come after these, and so may have rows that break them.
            statements.add(
                    1 + random.nextInt(statements.size()),
                    insertion(record(random)) + "; " + SqlText.CHECK_CONSTRAINTS);
        }
        List<String> taken = new ArrayList<>();
        for (String statement : statements) {
            if (Savepoints.attempt(connection, _ -> true, statement)) {
                taken.add(statement);
            }
        }
        return taken.stream()
                .filter(statement -> !statement.startsWith("INSERT"))
                .toList();
    }

    private static String record(Random random) {
        List<String> small = List.of("", "0", "1", "2", "3", "4", "5", "6");
        return String.join(
                "|",
                String.valueOf(random.nextInt(20)),
                pick(random, small),
                pick(random, small),
                pick(random, List.of("", "a", "A", "b", "B", "c", "d")),
                random.nextInt(20) == 0 ? "4" : pick(random, List.of("", "1", "1.0", "1.00", "2", "3")),
                random.nextInt(20) == 0 ? "{x}" : pick(random, List.of("", "{}", "{1}", "{1,2}", "{NULL}")));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> values(String record) {
        return Arrays.stream(record.split("\\|", -1))
                .map(field -> field.isEmpty() ? "NULL" : "'" + field + "'")
                .toList();
    }

    private static String insertion(String record) {
        return "INSERT INTO t (%s) VALUES (%s)"
                .formatted(String.join(", ", COLUMNS), String.join(", ", values(record)));
    }

    /// Counts the rows that were rolled back too.
    private long insertions() throws SQLException {
        return number(
                "SELECT sum(pg_stat_get_xact_tuples_inserted(oid)) FROM pg_class WHERE relname ~ '^t(_.{1,4})?$'");
    }

    private Outcome oracle(List<String> records, Step step) throws SQLException {
        execute("SAVEPOINT oracle", SqlText.CHECK_CONSTRAINTS);
        var oracle = new Oracle();
        RowCounts counts = RowCounts.NONE;
        List<Long> refused = new ArrayList<>();
        for (String record : records) {
            RowCounts fate = Savepoints.attempt(
                            connection, SqlFailures::refusesRow, () -> Optional.of(step.apply(oracle, record)))
                    .orElse(new RowCounts(0, 1, 0, 0));
            counts = counts.plus(fate);
            if (fate.refused() > 0) {
                refused.add(counts.total());
            }
        }
        var outcome = new Outcome(counts, refused, rows("t"));
        execute("ROLLBACK TO oracle", "RELEASE oracle");
        return outcome;
    }

    private record Outcome(RowCounts counts, List<Long> refusedLines, List<String> table) {}

    private interface Step {
        RowCounts apply(Oracle oracle, String record) throws SQLException;
    }

    private final class Oracle {
        private final Set<String> added = new HashSet<>();
        private final Set<String> accepted = new HashSet<>();

        RowCounts insert(String record) throws SQLException {
            long loaded = Sql.update(connection, insertion(record));
            return new RowCounts(loaded, 0, 0, 1 - loaded);
        }

        RowCounts upsert(String record, List<String> updated, boolean skipExisting) throws SQLException {
            List<String> values = values(record);
            String key = values.getFirst();
            execute("SELECT %s::amount, %s::int[]".formatted(values.get(4), values.get(5)));
            if (number("SELECT count(*) FROM t WHERE k = " + key) == 0) {
                RowCounts fate = insert(record);
                if (fate.loaded() > 0) {
                    added.add(key);
                    accepted.add(key);
                }
                return fate;
            }
            if (skipExisting && !added.contains(key)) {
                return new RowCounts(0, 0, 0, 1);
            }
            List<String> columns = added.contains(key) ? COLUMNS.subList(1, COLUMNS.size()) : updated;
            if (!columns.isEmpty()) {
                String names = String.join(", ", columns);
                String news = columns.stream()
                        .map(column -> values.get(COLUMNS.indexOf(column)))
                        .collect(Collectors.joining(", "));
                execute("UPDATE t SET (%1$s) = (%2$s) WHERE k = %3$s AND ROW(%1$s)::text <> ROW(%2$s)::text"
                        .formatted(names, news, key));
            }
            return accepted.add(key) ? new RowCounts(1, 0, 0, 0) : new RowCounts(0, 0, 1, 0);
        }
    }
}
