package io.jdwload.postgres.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.TestLogins;
import io.jdwload.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    private static TestDatabase database;

    @BeforeAll
    static void createDatabase() {
        database = TestDatabase.create();
        database.execute(
                "CREATE SCHEMA \"My S\"",
                "CREATE TABLE \"My S\".\"Order.Lines\" (\"Id\" serial, \"select\" text, \"a\"\"b\" text, PRIMARY KEY (\"select\", \"Id\"))",
                "CREATE TABLE \"Exact\" (n int)",
                "CREATE TABLE \"Twin\" (n int)",
                "CREATE TABLE twin (n int)",
                "CREATE TABLE \"say \"\"hi\"\"?\" (n int)",
                "CREATE TABLE customers (n int)",
                "CREATE VIEW seen AS SELECT 1 AS n",
                "CREATE TABLE bare ()");
    }

    @AfterAll
    static void dropDatabase() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "My S"."Order.Lines"   | My S.Order.Lines
            db.My S."Order.Lines"  | My S.Order.Lines
            CUSTOMERS              | public.customers
            db..customers          | public.customers
            Public.Exact           | public.Exact
            Twin                   | public.twin
            "Twin"                 | public.Twin
            "say ""hi""?"          | public.say "hi"?
            """)
    void aNameIsReadAsInSqlAndThenAsTyped(String reference, String found) throws SQLException {
        assertThat(describe(reference).name()).hasToString(found);
    }

    @Test
    void aNameIsShortenedAsTheServerShortensIt() throws SQLException {
        database.execute("CREATE TABLE " + "n".repeat(63) + " (n int)");

        assertThat(describe("n".repeat(70)).name().name()).hasSize(63);
    }

    @Test
    void onlyAThreePartNameHasADatabase() {
        assertThat(TableReference.parse("Sales..t").database()).isEqualTo("sales");
        assertThat(TableReference.parse("\"Sales.EU\".s.t").database()).isEqualTo("Sales.EU");
        assertThat(TableReference.parse("s.t").database()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            custmers        | Did you mean customers?
            exact           | Did you mean "Exact"?
            "Order.Lines"   | Did you mean "My S"."Order.Lines"?
            nothing_alike   | Create it first
            seen            | is not a table
            bare            | has no column
            a.b.c.d         | is not a table's name
            customers.      | is not a table's name
            "open           | is not a table's name
            """)
    void aNameThatLeadsToNoTableIsAWrongCallWithACure(String reference, String words) {
        assertThatThrownBy(() -> describe(reference))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.WRONG_CALL)
                .hasMessageContaining(words);
    }

    @Test
    void columnsAndThePrimaryKeyKeepTheirExactNamesAndOrder() throws SQLException {
        TargetTable table = describe("\"My S\".\"Order.Lines\"");

        assertThat(table.columns()).extracting(Column::name).containsExactly("Id", "select", "a\"b");
        assertThat(table.primaryKey()).containsExactly("select", "Id");
    }

    @Test
    void inputFillsIdentityColumnsButNotDroppedOrGeneratedOnes() throws SQLException {
        database.execute(
                "CREATE TABLE mixed (gone int, id int GENERATED ALWAYS AS IDENTITY, d int GENERATED ALWAYS AS (q * 2) STORED, q int)",
                "ALTER TABLE mixed DROP COLUMN gone");

        assertThat(describe("mixed").columns())
                .containsExactly(
                        new Column("id", ColumnType.of(Kind.INT4), true),
                        new Column("q", ColumnType.of(Kind.INT4), false));
    }

    @Test
    void domainsGiveTheirBaseTypeModifierAndNotNull() throws SQLException {
        database.execute(
                "CREATE DOMAIN code AS varchar(5) NOT NULL",
                "CREATE DOMAIN short_code AS code CHECK (VALUE <> '')",
                "CREATE TYPE mood AS ENUM ('sad', 'happy')",
                "ALTER TYPE mood ADD VALUE 'so so' BEFORE 'happy'",
                "CREATE DOMAIN feeling AS mood",
                "CREATE TYPE public.uuid AS (n int)",
                "CREATE TABLE typed (a short_code, b feeling, c int[], d public.uuid, e \"char\")");

        assertThat(describe("typed").columns())
                .containsExactly(
                        new Column("a", new ColumnType(Kind.VARCHAR, 5 + 4, List.of()), true),
                        new Column("b", new ColumnType(Kind.ENUM, -1, List.of("sad", "so so", "happy")), false),
                        new Column("c", ColumnType.of(Kind.OTHER), false),
                        new Column("d", ColumnType.of(Kind.OTHER), false),
                        new Column("e", ColumnType.of(Kind.OTHER), false));
    }

    @Test
    void notNullIsNotRequiredWhereAPartitionsTriggerCouldFillIt() throws SQLException {
        database.execute(
                "CREATE DOMAIN present AS int NOT NULL",
                "CREATE TABLE filled (a int NOT NULL, b present) PARTITION BY LIST (a)",
                "CREATE TABLE filled_1 PARTITION OF filled DEFAULT",
                "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'",
                "CREATE TRIGGER later AFTER INSERT ON filled FOR EACH ROW EXECUTE FUNCTION fill()");
        assertThat(describe("filled").columns()).extracting(Column::required).containsExactly(true, true);

        database.execute("CREATE TRIGGER fill BEFORE INSERT ON filled_1 FOR EACH ROW EXECUTE FUNCTION fill()");

        assertThat(describe("filled").columns()).extracting(Column::required).containsExactly(false, true);
    }

    @Test
    void aMissingGrantIsReportedWithTheStatementThatCuresIt() throws SQLException {
        Logins role = TestLogins.newRole(database);
        String user = role.control().user();
        TableReference lines = TableReference.parse("\"My S\".\"Order.Lines\"");
        try (Connection connection = TestLogins.connect(role)) {
            assertThatThrownBy(() -> Catalog.describe(connection, lines))
                    .hasMessageContaining("GRANT USAGE ON SCHEMA \"My S\"");
            database.execute("GRANT USAGE ON SCHEMA \"My S\" TO " + user);
            assertThatThrownBy(() -> Catalog.describe(connection, lines))
                    .hasMessageContaining("GRANT INSERT ON " + lines);
            database.execute("GRANT INSERT (\"Id\") ON " + lines + " TO " + user);

            TargetTable table = Catalog.describe(connection, lines);

            assertThat(Topology.discover(connection, table, table.columns().subList(0, 1), role)
                            .distributions())
                    .hasSize(1);
            assertThatThrownBy(() -> Topology.discover(connection, table, table.columns(), role))
                    .hasMessageContaining("GRANT INSERT");
        }
    }

    @Test
    void aLockedTableCanBeDescribed() throws SQLException {
        database.execute("CREATE TABLE busy (id serial, n int DEFAULT 1)");
        try (Connection holder = database.connect();
                Connection connection = TestLogins.connect(TestLogins.superuser(database))) {
            holder.setAutoCommit(false);
            Sql.execute(holder, "LOCK TABLE busy, customers");
            Sql.execute(connection, "SET lock_timeout = '5s'");

            assertThat(Catalog.describe(connection, TableReference.parse("busy"))
                            .columns())
                    .hasSize(2);
        }
    }

    private static TargetTable describe(String reference) throws SQLException {
        try (Connection connection = TestLogins.connect(TestLogins.superuser(database))) {
            return Catalog.describe(connection, TableReference.parse(reference));
        }
    }
}
