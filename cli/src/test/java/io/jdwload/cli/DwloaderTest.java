package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.sandbox.Database;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The command lines of dwloader's manual and of its users' scripts, as a POSIX shell splits them. Only the paths, the
/// server and the login are changed, to `$DIR`, `$SERVER`, `$USER` and `$PASSWORD`.
class DwloaderTest {
    private static final String DATABASE = "AdventureWorksPDW2012";
    private static final String TABLE = DATABASE + ".dbo.DimAccount";
    private static final List<String> ROWS = List.of("(1,turner,2013-02-03,)", "(2,\"north west\",2013-12-25,tin)");

    @TempDir
    Path directory;

    private static TestDatabase owner;
    private static Database database;

    @BeforeAll
    static void createTables() {
        owner = TestDatabase.create();
        owner.execute("CREATE DATABASE \"" + DATABASE + "\"");
        database = owner.server().database(DATABASE);
        database.execute(
                "CREATE TABLE DimAccount (id int, name text, Birthdate date, note text)",
                "CREATE TABLE DimEmployees (LIKE DimAccount)",
                "CREATE TABLE DimCurrency (LIKE DimAccount)");
    }

    @AfterAll
    static void dropTables() {
        owner.execute("DROP DATABASE \"" + DATABASE + "\" WITH (FORCE)");
        owner.close();
    }

    @BeforeEach
    void emptyTables() {
        database.execute("TRUNCATE DimAccount, DimEmployees, DimCurrency");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-U $USER -P $PASSWORD", "-W"})
    void theManualsParameterFileExamplesRun(String login) throws Exception {
        write("data.txt", records("|"), UTF_8);
        write(
                "loadparamfile.txt",
                "T=%s\r\ni=%2$s/data.txt\r\nR=%2$s/bad\r\nE\r\nrt=percentage\r\nrv=25\r\n".formatted(TABLE, directory),
                UTF_8);

        shell("dwloader -S $SERVER " + login + " -f $DIR/loadparamfile.txt").exits(0);

        assertThat(rows("DimAccount")).isEqualTo(ROWS);
    }

    @Test
    void theManualsExampleWithNoDelimitersRuns() throws Exception {
        write("AWDimEmployees.csv", records("|"), UTF_8);

        shell("dwloader -U $USER -P $PASSWORD -S $SERVER -i $DIR/AWDimEmployees.csv"
                        + " -T AdventureWorksPDW2012.dbo.DimEmployees -R $DIR/LoadErrors")
                .exits(0);

        assertThat(rows("DimEmployees")).containsExactly("(1,turner,2013-02-03,\"\")", ROWS.getLast());
    }

    @ParameterizedTest
    @CsvSource({"DimAccount, Utf16", "DimCurrency, Utf16", "DimAccount, UTF16"})
    void theManualsReloadsRun(String table, String encoding) throws Exception {
        database.execute("INSERT INTO " + table + " VALUES (9)");
        write(table + ".txt", "\uFEFF" + records("|"), UTF_16LE);

        shell(("dwloader -S $SERVER -E -M reload -e %1$s -i $DIR/%2$s.txt -T AdventureWorksPDW2012.dbo.%2$s"
                                + " -R $DIR/%2$s.bad -t \"|\" -r \\r\\n -U $USER -P $PASSWORD")
                        .formatted(encoding, table))
                .exits(0);

        assertThat(rows(table)).isEqualTo(ROWS);
    }

    @Test
    void aFastappendWithUnquotedEscapesAndADateFileRuns() throws Exception {
        write("FILE", records("\t"), UTF_8);
        write("dateformatDR.txt", "Birthdate= yyyy-MM-dd HH:mm:ss.fff\r\n", UTF_8);

        shell("dwloader -M fastappend -m -b 2000000 -i $DIR/FILE -T DimAccount -R $DIR/FILENAME.bad -t \\t -r \\r\\n"
                        + " -dt $DIR/dateformatDR.txt -E -S $SERVER -U $USER -P $PASSWORD > \"$DIR/DWLOADLOGvx.LOG\"")
                .exits(0)
                .says("delimiter '\\t'");

        assertThat(rows("DimAccount")).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-U $USER -P $PASSWORD", "-W"})
    void databaseConnectorsCallRuns(String login) throws Exception {
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(directory.resolve("data.gz")))) {
            gzip.write(("ID~*~NAME~*~BIRTHDATE~*~NOTE\r\n  " + records("~*~")).getBytes(UTF_8));
        }

        shell("dwloader -M append -e UTF8 -i $DIR/data.gz -T " + TABLE + " -R $DIR/dwloader.txt -fh 1 -t ~*~"
                        + " -r \"\r\n\" -D ymd -E -se -rv 1 -S $SERVER " + login)
                .exits(0);

        assertThat(rows("DimAccount")).isEqualTo(ROWS);
    }

    /// A shell ends the command at an unquoted line feed, and so leaves `-r` a lone carriage return.
    @Test
    void aCallWithARealLineEndRunsQuotedAndStopsUnquoted() throws Exception {
        write("data.csv", "a,b,c,d\r\n" + records(","), UTF_8);
        String line = "dwloader -M append -b 2000000 -i $DIR/data.csv -T " + TABLE + " -R $DIR/bad -t \",\" -r %s -fh 1"
                + " -D \"yyyy-mm-dd\" -E -S $SERVER -U $USER -P $PASSWORD";

        shell(line.formatted("\r\n")).exits(2).says("-r '\\r\\n'");
        shell(line.formatted("'\r\n'")).exits(0);

        assertThat(rows("DimAccount")).isEqualTo(ROWS);
    }

    @Test
    void aFastappendOfAWildcardWithHexDelimitersRuns() throws Exception {
        List<String> lines = records("^").lines().toList();
        write("monday.txt", lines.getFirst() + "\r\n", UTF_8);
        write("tuesday.txt", lines.getLast() + "\r\n", UTF_8);

        shell("dwloader -U $USER -P $PASSWORD -S $SERVER -T " + TABLE + " -i $DIR/*.txt -M fastappend -r 0x0d0x0a"
                        + " -t \"^\" -e UTF8 -rv 1000 -rt value -R $DIR/bad -E -m")
                .exits(0);

        assertThat(rows("DimAccount")).isEqualTo(ROWS);
    }

    @Test
    void whatTheShellHasChangedIsNeverMisread() throws Exception {
        write("data.txt", "1|*N*|2013-02-03|\\N\n", UTF_8);
        String line = "dwloader -I $DIR/data.txt -T " + DATABASE + "..DimAccount -R $DIR/bad ";

        shell(line + "-s $DIR/d*").exits(2).says("-s '*'");
        shell(line + "-s '*' --null \\N").exits(2).says("--null '\\N'");
        shell(line + "-s '*' --null '\\N'").exits(0);

        assertThat(rows("DimAccount")).containsExactly("(1,N,2013-02-03,)");
    }

    private static String records(String delimiter) {
        return "1|turner|2013-02-03|\r\n2|north west|2013-12-25|tin\r\n".replace("|", delimiter);
    }

    private void write(String name, String text, Charset charset) throws IOException {
        Files.writeString(directory.resolve(name), text, charset);
    }

    private static List<String> rows(String table) {
        return database.column("SELECT t::text FROM " + table + " t ORDER BY id");
    }

    /// Runs jdwload with the words that the shell gives to `dwloader`. With `-W`, the login is the environment's.
    private Run shell(String line) throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder(
                        "sh", "-c", "dwloader() { printf '%s\\0' \"$@\" >&3; }; exec 3>&1; " + line)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        shell.environment()
                .putAll(Map.of(
                        "DIR", directory.toString(),
                        "SERVER", database.server().address(),
                        "USER", database.user(),
                        "PASSWORD", database.password()));
        Process process = shell.start();
        String words = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return Run.of(database.environment(), words.split("\0"));
    }
}
