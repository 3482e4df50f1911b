package io.jdwload.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.jdwload.testkit.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The CSV tests of other projects give their stated answers. [RealFilesTest] loads the large real files.
class PublicSuitesTest {
    private static final Pattern CHECK =
            Pattern.compile("input: ['\"](.*)['\"]\n(?s:.*?)records:.*\n((?: +- \\[.*\n?)*)");
    private static final Pattern VALUE = Pattern.compile("'([^']*)'");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comma_in_quotes",
                "empty",
                "empty_crlf",
                "escaped_quotes",
                "json",
                "newlines",
                "newlines_crlf",
                "quotes_and_newlines",
                "simple",
                "simple_crlf",
                "utf8"
            })
    void csvSpectrum(String name) throws IOException {
        List<JsonObject> expected = JsonParser.parseString(
                        Files.readString(SharedData.path("csv-spectrum/json/" + name + ".json")))
                .getAsJsonArray()
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .toList();

        read(String.join(" text, ", expected.getFirst().keySet()) + " text", "csv-spectrum/csvs/" + name + ".csv")
                .givesOnly(expected.stream()
                        .map(record -> row(record.asMap().values().stream()
                                .map(JsonElement::getAsString)
                                .toList()))
                        .toArray(String[]::new));
    }

    /// The suites on comments and on skipping empty lines in one column are for options that we do not have.
    @ParameterizedTest
    @ValueSource(
            strings = {
                "comments-none",
                "different-field-count",
                "empty-file",
                "escape-quotation",
                "line-breaks-within-fields",
                "line-breaks",
                "open-quotation",
                "quotation",
                "single-line",
                "spaces-around-quotes",
                "spaces-unquoted",
                "trailing-field-separator"
            })
    void javaCsvComparison(String name) throws IOException {
        String suite = Files.readString(SharedData.path("java-csv-comparison/" + name + ".yaml"));
        assertThat(CHECK.matcher(suite).results().count()).isEqualTo(suite.split("- id:").length - 1);
        for (String lineEnd : suite.matches("(?s).*input:[^\n]*⏎.*") ? List.of("\n", "\r", "\r\n") : List.of("")) {
            UnaryOperator<String> spelt = text -> text.replace("⏎", lineEnd).replace("␤", "\r\n");
            for (Matcher check = CHECK.matcher(suite); check.find(); ) {
                List<List<String>> records = check.group(2)
                        .lines()
                        .map(line -> VALUE.matcher(line)
                                .results()
                                .map(value -> spelt.apply(value.group(1)))
                                .toList())
                        .toList();
                int width = records.isEmpty() ? 1 : records.getFirst().size();

                Reader.Result result = new Reader(directory, texts(width)).read(spelt.apply(check.group(1)), "-t", ",");

                if (!(suite.contains("exceptionAllowed: true")
                        && result.rejects().equals(List.of("1 BAD_QUOTING")))) {
                    result.gives(records.stream()
                            .filter(record -> record.size() == width)
                            .map(PublicSuitesTest::row)
                            .toArray(String[]::new));
                    assertThat(result.rows().size() + result.rejects().size()).isEqualTo(records.size());
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lineitem_sample    | 16  | 0 | 10   |
            web_page           | 14  | 0 | 60   |
            ontime_sample      | 109 | 1 | 9    |
            mixed_line_endings | 3   | 0 | 3    |
            invalid_utf_big    | 3   | 0 | 3030 | 3001 3012 3023 3034
            """)
    void duckDbFilesOfText(String name, int columns, String headerLines, int rows, String rejects) {
        assertCounts(read(texts(columns), "duckdb/" + name + ".csv", "-E", "-fh", headerLines), rows, rejects);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            few_columns,  2768, 1814 1823 2378 2762
            many_columns, 2768, 1096 1159 1206 2769
            mix_columns,  2768, 1604 1671 2751 2768
            small_mix,    2,    3 4
            """)
    void duckDbFilesWithWrongFieldCounts(String name, int rows, String rejects) {
        assertCounts(read("a int4, b int4, c int4, d int4", "duckdb/" + name + ".csv"), rows, rejects);
    }

    @Test
    void duckDbFilesWithStatedValues() {
        List<String> windows = read("a int4, b text, c int4", "duckdb/windows_newline.csv")
                .rejecting()
                .rows();

        assertThat(windows).hasSize(20_000);
        assertThat(List.of(sum(windows, 0), sum(windows, 2))).containsExactly(199_990_000L, 200_030_000L);
        assertThat(read("a int4, b text, c int4", "duckdb/greek_utf8.csv").rows())
                .hasSize(8)
                .contains("1689,00i\\\\047m,2");
        read("a text, b int4", "duckdb/quoted_newline.csv")
                .givesOnly("hello\\nworld,5", "what,\\n brings, you here\\n , today,6");
    }

    @Test
    void theSameTracksAsCsvAndAsCopyTextGiveTheSameRows() {
        String columns = "id int8, " + texts(5) + ", millis int8, bytes int8, price numeric";

        List<String> rows = read(columns, "pgloader/track.copy", "--dialect", "postgres")
                .rejecting()
                .rows();

        assertThat(Set.copyOf(rows))
                .hasSize(3_503)
                .isEqualTo(Set.copyOf(read(columns, "pgloader/track.csv", "-E").rows()));
    }

    private Reader.Result read(String columns, String name, String... flags) {
        return new Reader(directory, columns).read(List.of(SharedData.path(name)), flags);
    }

    private static void assertCounts(Reader.Result result, int rows, String rejectedLines) {
        assertThat(result.rows()).hasSize(rows);
        assertThat(result.rejects().stream().map(reject -> reject.split(" ")[0]).collect(Collectors.joining(" ")))
                .isEqualTo(requireNonNullElse(rejectedLines, ""));
    }

    private static long sum(List<String> rows, int column) {
        return rows.stream()
                .mapToLong(row -> Long.parseLong(row.split(",")[column]))
                .sum();
    }

    private static String texts(int count) {
        return IntStream.range(0, count)
                .mapToObj(column -> "c" + column + " text")
                .collect(Collectors.joining(", "));
    }

    private static String row(List<String> values) {
        return String.join(",", values)
                .replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }
}
