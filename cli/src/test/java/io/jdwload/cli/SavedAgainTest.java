package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Failure;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// One table as people and their programs save it. Each form gives the same rows, at once or after the load has named
/// the flag that it needs. None is misread.
class SavedAgainTest {
    private static final String FILE = """
            order_id,customer,day,amount
            1,Anna Müller,2024-04-03,1234.50
            2,"Lee, Dan",2024-01-02,-0.75
            """;
    private static final String[] ROWS = {"1,Anna Müller,2024-04-03,1234.50", "2,Lee, Dan,2024-01-02,-0.75"};
    private static final String SEMICOLONS = FILE.replaceAll(",(?! )", ";");

    @TempDir
    Path directory;

    static List<String> formsThatNeedNoFlag() {
        return List.of(
                FILE.replace("\n", "\r\n"),
                "\uFEFF" + FILE.strip(),
                "sep=;\r\n" + SEMICOLONS,
                FILE.replaceAll(",(?! )", "\t"),
                FILE.replace("\n", ",\n"),
                FILE.replace("\n2", "\n\n2") + "\n\n",
                "Orders of 2024,,,\n,,,\n" + FILE,
                FILE.replace("order_id,customer", "Order ID,CUSTOMER "),
                FILE.replace("\n1,", "\n1.0,").replace("1234.50", "1.2345E+03"),
                FILE.replace("2024-04-03", "3 Apr 2024").replace("2024-01-02", "2024/01/02"));
    }

    @ParameterizedTest
    @MethodSource("formsThatNeedNoFlag")
    void anOrdinaryFormGivesTheSameRows(String file) {
        orders().read(file).givesOnly(ROWS);
    }

    static List<Object[]> formsThatNeedAFlag() {
        return List.of(
                new Object[] {FILE.replace("2024-04-03", "03.04.2024"), "-D dmy"},
                new Object[] {FILE.replace("2024-04-03", "4/3/24"), "-D mdy"},
                new Object[] {SEMICOLONS.replace('.', ','), "--decimal-comma"},
                new Object[] {FILE.replace("1234.50", "\"1,234.50\""), "--thousands-separator ,"},
                new Object[] {FILE + ",,,\n", "--empty-rows skip"},
                new Object[] {FILE.replaceAll(",(?![ \"])", ", "), "-c"},
                new Object[] {FILE.replace("order_id,customer,day,amount", "no,who,when,sum"), "-fh 1"});
    }

    @ParameterizedTest
    @MethodSource("formsThatNeedAFlag")
    void anAmbiguousFormNamesTheFlagThatGivesTheSameRows(String file, String flags) {
        String flag = flags.split(" ")[0];
        try {
            orders().read(file).saying(flag);
        } catch (Failure stop) {
            assertThat(stop).hasMessageContaining(flag);
        }
        orders().read(file, flags.split(" ")).givesOnly(ROWS);
    }

    @Test
    void aQuoteAfterASpaceIsNotTrimmedIntoTheValue() {
        String file = FILE.replaceAll(",(?! )", ", ");

        orders().stops("-t ', ' -s '\"'", file, "-c");
        orders().read(file, "-t", ", ", "-s", "\"").givesOnly(ROWS);
    }

    @Test
    void theEmptyRowsOfASpreadsheetOfTextAreNotLoadedUnasked() {
        new Reader(directory, "a text, b text")
                .read("a,b\nx,y\n,\n")
                .gives("x,y")
                .rejecting("3 EMPTY_ROW");
    }

    private Reader orders() {
        return new Reader(directory, "order_id int4, customer text, day date, amount numeric(8,2)");
    }
}
