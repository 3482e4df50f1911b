package io.jdwload.cli;

import static io.jdwload.cli.Reader.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.input.Chunk;
import io.jdwload.sources.Input;
import io.jdwload.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/// Files that have made other loaders lose, merge or change rows. Each is read at every chunk size.
class AwkwardFilesTest {
    @TempDir
    Path directory;

    private Reader t;

    @BeforeEach
    void describeTable() {
        t = new Reader(directory, "id int4, v text");
    }

    @Test
    void aQuotedLineThatLooksLikeARecordStaysInItsField() {
        t.read("1,\"a\n2,b\n\"\n3,c\nx,d\n").gives("1,a\\n2,b\\n", "3,c").rejecting("5 INVALID_VALUE");
    }

    @Test
    void aHeaderIsSkippedOnceInEachFile() {
        List<Path> files = List.of(t.file("a", bytes("id,v\n1,a\n2,b\n3,c\n")), t.file("b", bytes("id,v\n4,d\n")));

        t.read(files, "-fh", "1").givesOnly("1,a", "2,b", "3,c", "4,d");
        t.read(files).givesOnly("1,a", "2,b", "3,c", "4,d");
    }

    @Test
    void theLastRecordNeedsNoLineEndAndAnEmptyFileHasNoRows() {
        t.read("1,a\r\n2,b\r\n3,c").givesOnly("1,a", "2,b", "3,c");
        t.read("").givesOnly();
        t.read("\uFEFF").givesOnly();
    }

    @Test
    void aQuoteInsideAnUnquotedFieldIsData() {
        t.read("1,5\" nail\n2,plain\n3,7\" nail\n").givesOnly("1,5\" nail", "2,plain", "3,7\" nail");
    }

    @Test
    void textAfterAClosingQuoteCostsOnlyItsOwnRecord() {
        Reader.Result result =
                t.read("1,a\n2,\"b\"x\n3,c\n").gives("1,a", "3,c").rejecting("2 BAD_QUOTING");

        assertThat(result.bad()).isEqualTo("2,\"b\"x\n");
    }

    @Test
    void aQuoteThatNeverClosesNamesItsLine() {
        t.stops("input.csv:2: a quote opens and never closes", "1,a\n2,\"b\n3,c\n");
        t.stops(
                "input.csv:2: the record is longer than 32,768",
                "1,a\n2,\"b\n" + "3,c\n".repeat(50_000),
                "-l",
                "32768");
        t.read("1,a\n2,\"b\n").gives("1,a").rejecting("2 BAD_QUOTING");
    }

    @Test
    void aBackslashIsData() {
        t.read("1|C:\\tmp\\\n2|a\\.b\n").givesOnly("1,C:\\\\tmp\\\\", "2,a\\\\.b");
        new Reader(directory, "v text").read("a\n\\.\nb\n").givesOnly("a", "\\\\.", "b");
    }

    @Test
    void anyLineEndEndsARecordUnlessOneIsNamed() {
        t.read("1,a\r\n2,b\n\n3,c\rx,d\r\n").gives("1,a", "2,b", "3,c").rejecting("5 INVALID_VALUE");
        t.read("1,a\nb\r\n2,c\r\n", "-r", "\\r\\n").givesOnly("1,a\\nb", "2,c");
    }

    @Test
    void aByteOrderMarkIsDroppedOnlyAtTheStartOfAFile() {
        Reader text = new Reader(directory, "v text, id int4");
        List<Path> files = List.of(
                text.file("a", "\uFEFFa,1\n\uFEFFb,2\n".getBytes(UTF_8)),
                text.file("b", "\uFEFF\"c\",3\n".getBytes(UTF_8)));

        text.read(files).givesOnly("a,1", "\uFEFFb,2", "c,3");
    }

    @Test
    void onlyUnquotedFieldsMeanNull() {
        String file = "1,\n2,\"\"\n3,NULL\n4,\"NULL\"\n5,\\N\n";

        t.read(file, "-E", "--no-null").givesOnly("1,\\N", "2,", "3,NULL", "4,NULL", "5,\\\\N");
        t.read(file, "--null", "NULL").givesOnly("1,", "2,", "3,\\N", "4,NULL", "5,\\\\N");
        t.read(",a\n\"\",b\n").givesOnly("\\N,a", "\\N,b");
    }

    @Test
    void nulAndBadBytesAreRejectedByteForByte() {
        Reader.Result result = t.read(bytes("1,a\n2,b\0c\n3,café\n4,d\n"));

        result.gives("1,a", "4,d").rejecting("2 INVALID_ENCODING", "3 INVALID_ENCODING");
        assertThat(result.bad()).isEqualTo("2,b\0c\n3,café\n");
    }

    @Test
    void numbersAreRoundedAsTheServerRoundsThem() {
        new Reader(directory, "id int4, n numeric(8,2), m numeric")
                .read("1,2.345,0.000012\n2,-2.345,1e4\n3,NaN,-0.0\n4,999999.995,0\n")
                .gives("1,2.35,0.000012", "2,-2.35,10000", "3,NaN,0.0")
                .rejecting("4 VALUE_OUT_OF_RANGE");
    }

    @Test
    void whatCopyWritesIsReadBackFromEveryChunkSizeAndEveryResume() throws Exception {
        try (TestDatabase database = TestDatabase.create();
                Connection copy = database.connect()) {
            database.execute("""
                    SELECT setseed(0.5);
                    CREATE FUNCTION awkward(pieces text[]) RETURNS text VOLATILE RETURN (
                        SELECT string_agg(pieces[1 + floor(random() * cardinality(pieces))], '')
                        FROM generate_series(1, floor(random() * 5)::int));
                    CREATE TABLE t AS SELECT id, awkward(pieces) AS v, awkward(pieces) AS w
                    FROM generate_series(1, 30) id, (SELECT ARRAY[
                        '', 'a', 'é', ',', ';', '|', '"', '''', '\\', '\\N', '\\.', E'\\n', E'\\r', E'\\r\\n', E'\\t', E'\\n7,b,c\\n'
                    ] AS pieces) alphabet""");

            assertReadsBack(copy, "FORMAT csv", "-E", "--no-null");
            assertReadsBack(copy, "FORMAT csv, FORCE_QUOTE *, HEADER, DELIMITER ';'", "-E");
            assertReadsBack(copy, "FORMAT csv, FORCE_QUOTE *, ESCAPE '\\'", "-E", "--escape", "\\");
            assertReadsBack(
                    copy, "FORMAT csv, QUOTE '''', DELIMITER '|', NULL 'a'", "-t", "|", "-s", "0x27", "--null", "a");
            assertReadsBack(copy, "FORMAT text", "--dialect", "postgres");
            assertReadsBack(
                    copy, "DELIMITER '|', ENCODING 'LATIN1'", "--dialect", "postgres", "-t", "|", "-e", "latin1");
        }
    }

    private void assertReadsBack(Connection connection, String options, String... flags) throws Exception {
        Reader reader = new Reader(directory, "id int4, v text, w text");
        byte[] file = copyOut(connection, options);
        String[] rows = new String(copyOut(connection, "FORMAT text"), UTF_8)
                .replace('\t', ',')
                .split("\n");
        Input input = reader.recognise(List.of(reader.file("copy.out", file)), flags);

        for (int size = 1; size <= file.length; size++) {
            Reader.read(input, size, Long.MAX_VALUE).givesOnly(rows);
        }
        for (Chunk record : Reader.chunks(input, 1, Long.MAX_VALUE)) {
            Reader.read(input, 100, record.endPosition()).givesOnly(rows);
        }
    }

    private static byte[] copyOut(Connection connection, String options) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY t TO STDOUT (" + options + ")", bytes);
        return bytes.toByteArray();
    }
}
