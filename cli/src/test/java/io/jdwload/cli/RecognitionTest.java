package io.jdwload.cli;

import static io.jdwload.cli.Reader.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.table.Column;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What is worked out from the top of a file when no flag says it, and where a load stops rather than guess.
class RecognitionTest {
    @TempDir
    Path directory;

    private Reader t;
    private Reader texts;

    @BeforeEach
    void describeTables() {
        t = new Reader(directory, "id int4, v text");
        texts = new Reader(directory, "name text, home_town text");
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", ",", "\t", ";"})
    void theDelimiterIsTheOneThatFits(String delimiter) {
        t.read("1?a\n2?\"b?c\"\n".replace("?", delimiter))
                .givesOnly("1,a", "2,b" + delimiter.replace("\t", "\\t") + "c");
    }

    @Test
    void valuesAndHeadersTellDelimitersApartWhenSeveralGiveTheRightCount() {
        t.read("1;a,b\n2;c,d\n").givesOnly("1,a,b", "2,c,d");
        texts.read("name;home_town\na;b,c\n").givesOnly("a,b,c");
    }

    @Test
    void aColumnsNameAfterAnotherDelimiterInTheDataIsNoHeader() {
        t.read("1|a\n2|plan, v\n3|c\n").givesOnly("1,a", "2,plan, v", "3,c");
    }

    @Test
    void noDelimiterOrSeveralStopTheLoad() {
        t.stops("Name the delimiter with -t", "1:a\n2:b\n");
        texts.stops("could be ',' or ';'. Name it with -t", "a;b,c\n");
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            0x7e0x2a0x7e, ~*~
            '~|~',        ~|~
            ``,           |
            0xc20xa6,     ¦
            \\t,          `\t`
            `' '`,        ` `
            """)
    void aDelimiterMayBeWrittenInAnyOfDwloadersWays(String written, String delimiter) {
        t.read("1" + delimiter + "a\r\n", "-t", written, "-r", "0x0d0x0a").givesOnly("1,a");
    }

    @Test
    void aRowDelimiterThatIsNotTheFilesStopsTheLoad() {
        t.stops("-r is only LF", "1,a\r\n2,b\r\n", "-r", "\\n");
        t.stops("Correct -r", "id,v\n1,a\n2,b\n", "-r", "\\r\\n", "-fh", "1");
        t.read("1,a\r\n2,b\r\n", "-r", "0x0d0a").givesOnly("1,a", "2,b");
    }

    @Test
    void anOpenQuoteNeverSwallowsRecordsUnseen() {
        t.stops("runs on", "\"Report\n1,a\n2,\"b\"\n3,c\n", "-fh", "1");
        t.stops("never closes", "1,\"a;2,b;3,c;", "-r", ";");
    }

    @Test
    void aLineThatMayBeAHeaderIsNeitherLoadedNorTrusted() {
        texts.stops("Name it with -t", "Name\nAl|Rome\nBo|Oslo\n");
        texts.stops("another order", "home_town,name\nunits,none\nRome,Al\n", "-fh", "2");
        new Reader(directory, "id text, a text, b text").stops("not a column", "id,x,y\n1,p,q\n");
    }

    @Test
    void aDecimalCommaIsNotLeftForTheServerToMisread() {
        new Reader(directory, "id int4, price other")
                .stops("knows nothing of --decimal-comma", "1;1,50\n", "--decimal-comma");
    }

    @Test
    void punctuationThatCannotBeToldApartIsRefused() {
        t.stops("cannot be told apart", "1,a\n", "-t", ",", "-s", ",");
        t.stops("-r cannot be empty", "1,a\n", "-r", "");
    }

    @Test
    void aNamedDelimiterOtherThanCommaOrSemicolonHasNoQuotingButStopsIfThereSeemsToBe() {
        t.read("1|\"a\" b\n", "-t", "|").givesOnly("1,\"a\" b");
        t.stops("Add -s", "1|\"a\"\n", "-t", "|");
        t.read("1|\"a\"\n", "-t", "|", "-s", "").givesOnly("1,\"a\"");
        t.read("1|*a|b*\n", "-t", "|", "-s", "*").givesOnly("1,a|b");
        t.read("1;\"a\"\n", "-t", ";").givesOnly("1,a");
    }

    @Test
    void signsOfNullThatNoFlagSettlesStopTheLoad() {
        t.stops("--null", "1,\\N\n");
        t.stops("Add -E", "1,\n2,\"\"\n");
        t.read("1,\\N\n", "--null", "\\N").givesOnly("1,\\N");
        t.read("1,\n2,\"\"\n", "--no-null").givesOnly("1,", "2,");
    }

    @Test
    void emptyLinesAreValuesOnlyInATableOfOneColumn() {
        t.read("\n1,a\n\n\n2,b\n\n").givesOnly("1,a", "2,b");
        new Reader(directory, "n int4").read("1\n\n2\n").givesOnly("1", "\\N", "2");
    }

    @Test
    void aTrailingDelimiterIsDecidedOnceForEachFile() {
        t.read("1|a|\n2||\n3|c\n").gives("1,a", "2,").rejecting("3 FIELD_COUNT");
        t.read("1|a\n2|\n3|c|\n").gives("1,a", "2,").rejecting("3 FIELD_COUNT");
        t.read("v|id|\na|1|\n").givesOnly("1,a");
    }

    @Test
    void oneColumnWhoseValuesAllEndInADelimiterIsADoubtUnlessTheTypeSettlesIt() {
        new Reader(directory, "n int4").read("1|\n2|\n").givesOnly("1", "2");
        new Reader(directory, "v text").stops("Name it with -t", "a|\nb|\n");
    }

    @Test
    void aHeaderMapsFieldsInAnyOrderCaseAndSpacing() {
        texts.read("\" Home Town \",NAME\nx,a\n").givesOnly("a,x");
    }

    @Test
    void columnsThatTheHeaderLeavesOutAreNotLoaded() {
        Reader wide = new Reader(directory, "id int4, a text, b text");

        assertThat(wide.recognise(List.of(wide.file("f", bytes("b,id\nx,1\n")))).columns())
                .extracting(Column::name)
                .containsExactly("id", "b");
        wide.read("b,id\nx,1\n").givesOnly("1,x");
    }

    @Test
    void eachFileHasItsOwnHeaderButAllMustFillTheSameColumns() {
        Path first = t.file("a", bytes("v;id\na;1\n"));

        t.read(List.of(first, t.file("b", bytes("2|b\n")), t.file("c", bytes(""))))
                .givesOnly("1,a", "2,b");
        assertThatThrownBy(() -> t.read(List.of(first, t.file("d", bytes("id\n3\n")))))
                .hasMessageContaining("fill different columns");
    }

    @Test
    void titlesAboveAHeaderAreSkippedAndStillCountAsLines() {
        t.read("Sales\nid, by region\n,\n\nid,v\n1,a\nx,b\n").gives("1,a").rejecting("7 INVALID_VALUE");
    }

    @Test
    void aLineAboveTheHeaderThatCouldBeDataStopsTheLoad() {
        texts.stops("-fh 2 --header", "Staff,\nhome_town,name\nx,a\n");
        t.stops("-fh 2 --header", "a,1\nv,id\nb,2\n");
        texts.read("Staff,\nhome_town,name\nx,a\n", "-fh", "2", "--header").givesOnly("a,x");
        texts.read("a,b\nname,home_town\n", "-fh", "0").givesOnly("a,b", "name,home_town");
    }

    @Test
    void aBadFirstRecordIsARejectAndNoTitle() {
        t.read("x,a\n2,b\n").gives("2,b").rejecting("1 INVALID_VALUE");
    }

    @Test
    void aHeaderThatMatchesInPartStopsTheLoad() {
        t.stops("\"w\" is not a column", "id,w\n1,a\n");
        t.stops("\"id\" is repeated", "id,id\n1,2\n");
        texts.stops("\"town\" is not a column", "name,town\na,b\n");
        t.read("1,v\n2,id\n").givesOnly("1,v", "2,id");
    }

    @Test
    void skippedLinesMapByPositionUnlessTheyContradictIt() {
        t.read("title\nkey,value\n1,a\n", "-fh", "2").givesOnly("1,a");
        t.stops("another order", "v,id\na,1\n", "-fh", "1");
        texts.stops("-fh 2", "Staff\nname,home_town\na,b\n", "-fh", "1");
    }

    @Test
    void aHeaderCanBeInsistedOn() {
        t.stops("no line near the top names", "1,a\n", "--header");
    }

    @Test
    void columnsMapsByPositionAndSkipsFields() {
        t.read("a,junk,1\n", "--columns", "v,-,id").givesOnly("1,a");
        t.read("v,other,id\na,junk,1\n", "--columns", "v,-,id").givesOnly("1,a");
        t.stops("--columns names \"w\"", "1,a\n", "--columns", "id,w");
        t.stops("none twice", "1,2\n", "--columns", "id,id");
    }

    @Test
    void recordsLongerThanTheFirstSampleAreStillRecognised() {
        String longText = "x".repeat(40_000);

        t.read("1;" + longText + "\n2;b\n").givesOnly("1," + longText, "2,b");
    }
}
