package io.jdwload.cli;

import static io.jdwload.cli.Reader.bytes;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Escapes, the named dialects, fixed width, and what spreadsheets add to a file.
class FormatsTest {
    @TempDir
    Path directory;

    private Reader t;

    @BeforeEach
    void describeTable() {
        t = new Reader(directory, "id int4, v text");
    }

    @Test
    void anEscapeMakesPunctuationIntoDataAndIsDataBeforeAnythingElse() {
        t.read("1,\"C:\\\\d\\\\\"\n2,\"a\\\"b\"\n3,a\\,b\\\nc\n4,C:\\new\n", "--escape", "\\")
                .givesOnly("1,C:\\\\d\\\\", "2,a\"b", "3,a,b\\nc", "4,C:\\\\new");
    }

    @Test
    void anEscapedMarkerIsText() {
        t.read("1,\\N\n2,\\\\N\n", "--escape", "\\", "--null", "\\N").givesOnly("1,\\N", "2,\\\\N");
    }

    @Test
    void aQuoteAsTheEscapeIsTheUsualDoubling() {
        t.read("1,\"a\"\"b\"\n", "--escape", "\"").givesOnly("1,a\"b");
    }

    @Test
    void copyTextHasItsSequencesItsNullAndItsEndMarker() {
        t.read(
                        "1\ta\\tb\\n\\\\\n2\t\\N\n3\t\\\\N\n4\t\n5\t\\101\\x42\\303\\251\\q\\xz\n6\t\"a\"\n\\.\n\n",
                        "--dialect",
                        "postgres")
                .givesOnly("1,a\\tb\\n\\\\", "2,\\N", "3,\\\\N", "4,", "5,ABéqxz", "6,\"a\"");
    }

    @Test
    void aCopySequenceCannotSmuggleInBadBytes() {
        t.read("1\t\\351\n2\t\\0\n", "--dialect", "postgres").rejecting("1 INVALID_ENCODING", "2 INVALID_ENCODING");
    }

    @Test
    void informixHasItsEmptyStringItsEscapedNewlineAndBytesInHexadecimal() {
        Reader unl = new Reader(directory, "id int4, v text, b bytea");

        unl.read("1||4142|\n2|\\ ||\n3|a\\|b\\\\\\\n\\n||\n|||\n", "--dialect", "informix")
                .givesOnly("1,\\N,\\\\x4142", "2,,\\N", "3,a|b\\\\\\nn,\\N", "\\N,\\N,\\N");
        t.read("1;a \n2;\n", "--dialect", "informix", "-t", ";").givesOnly("1,a ", "2,\\N");
    }

    @Test
    void widthsCountCharactersInAnyEncoding() {
        String file = "  1ab  \r\n-22é😀 x\r\n\r\n       \r\n";
        String[] rows = {"1,ab  ", "-22,é😀 x", "\\N,    "};

        t.read(file, "-w", widths("id=3\nv=4")).givesOnly(rows);
        t.read(file.getBytes(UTF_16LE), "-w", widths("ID = 3\r\n\r\nV = 4\r\n"), "-e", "UTF16", "-r", "\\r\\n")
                .givesOnly(rows);
    }

    @Test
    void aRecordOfAnotherLengthIsRejected() {
        t.read(bytes("1ab\n2a\n3abc\n4a£\n5,\"\n"), "-w", widths("id=1\nv=2"))
                .gives("1,ab", "5,,\"")
                .rejecting("2 RECORD_LENGTH", "3 RECORD_LENGTH", "4 INVALID_ENCODING")
                .saying("expected 3 characters and found 2");
    }

    @Test
    void widthsNameTheirColumnsInAnyOrderAndAHeaderIsRecognised() {
        t.read("v  ..id\nabc..12\n", "-w", widths("v=3\n-=2\nid=2")).givesOnly("12,abc");
    }

    @Test
    void paddedTextIsTrimmedOrNullOnlyWhenAFlagSaysSo() {
        String file = "1 a \n2   \n3NA \n";

        t.read(file, "-w", widths("id=1\nv=3"), "-c", "-E").givesOnly("1,a", "2,", "3,NA");
        t.read(file, "-w", widths("id=1\nv=3"), "--null", " ", "--null", "NA").givesOnly("1, a ", "2,\\N", "3,\\N");
    }

    @Test
    void wrongWidthsAndContradictoryFlagsAreRefused() {
        t.stops("Write a number", "", "-w", widths("id=0"));
        t.stops("widths:2", "", "-w", widths("id=1\nv"));
        t.stops("is empty", "", "-w", widths(""));
        t.stops("-w names \"w\"", "", "-w", widths("w=1"));
        t.stops("Leave out -t", "", "-w", widths("id=1"), "-t", ",");
        t.stops("Leave out -s", "", "--dialect", "postgres", "-s", "\"");
        t.stops("one character", "", "--escape", "ab");
    }

    @Test
    void aResumeNoticesAChangeInsideTheFilesOfWidthsAndDateOrders() {
        assertThat(List.of(
                        Reader.options("-w", widths("id=1\nv=2")).signature(),
                        Reader.options("-w", widths("id=2\nv=1")).signature(),
                        Reader.options("-dt", widths("d=dmy")).signature(),
                        Reader.options("-dt", widths("d=mdy")).signature()))
                .doesNotHaveDuplicates();
    }

    @Test
    void excelsFirstLineNamesTheDelimiter() {
        Reader texts = new Reader(directory, "a text, b text");

        texts.read("sep=;\r\n1,5;2\r\n").givesOnly("1,5,2");
        texts.read("\uFEFF\"sep=:\"\nb:a\n2:1\n").givesOnly("1,2");
        texts.stops("Leave out -t", "sep=;\n1,2\n", "-t", ",");
        texts.read("sep=;\n", "-fh", "0").givesOnly("sep=,");
    }

    @Test
    void aRecordOfOnlyDelimitersIsNeitherDroppedNorMadeARowOfNullsUnasked() {
        String file = "1;a\n;\n2;b\n";

        t.read(file).gives("1,a", "2,b").rejecting("2 EMPTY_ROW").saying("--empty-rows skip");
        t.read(file + ";;;\n", "--empty-rows", "skip").givesOnly("1,a", "2,b");
        t.read(file, "--empty-rows", "load").givesOnly("1,a", "\\N,", "2,b");
    }

    @Test
    void aHeaderThatNamesNoColumnIsARejectThatNamesTheFlag() {
        t.read("key,value\n1,a\n").gives("1,a").saying("skip it with -fh");
    }

    private String widths(String lines) {
        return t.file("widths", bytes(lines)).toString();
    }
}
