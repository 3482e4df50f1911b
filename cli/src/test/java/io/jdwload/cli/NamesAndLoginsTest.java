package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.sandbox.Database;
import io.jdwload.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesAndLoginsTest {
    @TempDir
    Path directory;

    private Warehouse warehouse;
    private TestDatabase control;

    @BeforeEach
    void createTable() {
        warehouse = new Warehouse(Warehouse.Kind.PLAIN, directory).keyedTable();
        control = warehouse.control();
    }

    @AfterEach
    void drop() {
        warehouse.close();
    }

    @Test
    void dboAndAnEmptySchemaMeanTheSearchPath() {
        String database = control.name().toUpperCase(Locale.ROOT);

        load("1,a\n", database + ".dbo.T").exits(0);
        load("2,b\n", database + "..T").exits(0);
        load("3,c\n", "DBO.t").exits(0);

        assertThat(warehouse.rows()).containsExactly("(1,a)", "(2,b)", "(3,c)");
    }

    @Test
    void aRealSchemaNamedDboIsNeverPassedOver() {
        control.execute("CREATE SCHEMA dbo");

        load("1,a\n", "dbo.t").exits(2).says("There is no table dbo.t");
    }

    @Test
    void aDatabaseWhoseNameHasCapitalsIsFoundWithoutQuotes() {
        String name = "Sales_" + control.name();
        control.execute("CREATE DATABASE \"" + name + "\"");
        Database sales = control.server().database(name);
        sales.execute("CREATE SCHEMA dbo", "CREATE TABLE dbo.\"DimAccount\" (id int, v text)");

        load("1,a\n", name + ".dbo.DimAccount").exits(0);

        assertThat(sales.column("SELECT v FROM dbo.\"DimAccount\"")).containsExactly("a");
        control.execute("DROP DATABASE \"" + name + "\" WITH (FORCE)");
    }

    @Test
    void aServerThatMustBeVerifiedIsNotTalkedToInTheClear() {
        warehouse.load("1,a\n", "-N").exits(1).says("SSL");

        assertThat(warehouse.rows()).isEmpty();
    }

    private Run load(String content, String table) {
        return warehouse.run(
                "-i",
                warehouse.file("input.csv", content).toString(),
                "-T",
                table,
                "-R",
                warehouse.bad().toString());
    }
}
