package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Random text, rich in punctuation, is read by the tuned code and by [PlainReader].
class ScanningTest {
    private static final int TEXTS = 250;
    private static final int MOST_FIELDS = 4_000;

    /// Bytes that are not part of the text stand on both sides of it.
    private static final int MARGIN = 3;

    static List<Dialect> dialects() {
        return List.of(
                new Dialect(",", "", "\""),
                new Dialect("|", "", ""),
                new Dialect(",", "\n", "\""),
                new Dialect(",", "\r\n", "\""),
                new Dialect(",", "\r", "'"),
                new Dialect("\n", "\r\n", "\""),
                new Dialect("|", "|\n", "\""),
                new Dialect("|", "||", ""),
                new Dialect("~*~", "\r\n", ""),
                new Dialect("||", "", "\""),
                new Dialect("~|~", "~~", "''"),
                new Dialect("¦", "¶", "þ"),
                new Dialect("ab", "bc", "ca"));
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void everyByteBelongsToTheRecordAndFieldThatThePlainReaderGivesIt(Dialect dialect) {
        RecordScanner scanner = new RecordScanner(dialect, MOST_FIELDS);
        for (int seed = 0; seed < TEXTS; seed++) {
            String text = randomText(dialect, seed);
            byte[] bytes = withMargins(text);
            List<PlainReader.Line> lines = new ArrayList<>();

            scanner.reset(bytes, MARGIN, bytes.length - MARGIN);
            while (scanner.next()) {
                int end = new String(bytes, MARGIN, scanner.recordEnd() - MARGIN, UTF_8).length();
                lines.add(new PlainReader.Line(fieldsOf(scanner), scanner.quoting(), end, scanner.isTerminated()));
            }

            assertThat(lines).as("seed %d", seed).isEqualTo(PlainReader.read(dialect, text));
            assertThat(bytes).isEqualTo(withMargins(text));
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void whereverTheTextIsCutOffTheBoundaryIsTheLastCertainEndOfARecord(Dialect dialect) {
        BoundaryFinder finder = new BoundaryFinder(dialect);
        for (int seed = 0; seed < TEXTS; seed++) {
            String text = randomText(dialect, seed);
            byte[] bytes = withMargins(text);
            TreeSet<Integer> ends = new TreeSet<>(Set.of(MARGIN));
            Set<Integer> endsWithReturn = new HashSet<>();
            for (PlainReader.Line line : PlainReader.read(dialect, text)) {
                if (line.terminated()) {
                    ends.add(offsetOf(text, line.end()));
                    if (dialect.endsAtAnyLineEnd() && text.charAt(line.end() - 1) == '\r') {
                        endsWithReturn.add(offsetOf(text, line.end()));
                    }
                }
            }
            for (int cut = MARGIN; cut <= bytes.length - MARGIN; cut++) {
                int expected = ends.floor(endsWithReturn.contains(cut) ? cut - 1 : cut);
                int found = finder.lastBoundary(bytes, MARGIN, cut);
                if (found != expected) {
                    assertThat(found).as("seed %d, cut at %d", seed, cut).isEqualTo(expected);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void linesAreCountedAsAnEditorShowsThem(Dialect dialect) {
        LineCounter counter = new LineCounter(dialect);
        for (int seed = 0; seed < TEXTS; seed++) {
            String text = randomText(dialect, seed);
            byte[] bytes = withMargins(text);
            long expected =
                    dialect.endsAtAnyLineEnd() || dialect.recordDelimiter().contains("\n")
                            ? Pattern.compile(dialect.endsAtAnyLineEnd() ? "\r\n|\r|\n" : "\n")
                                    .matcher(text)
                                    .results()
                                    .count()
                            : PlainReader.read(dialect, text).stream()
                                    .filter(PlainReader.Line::terminated)
                                    .count();

            assertThat(counter.count(bytes, MARGIN, bytes.length - MARGIN))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    private static List<PlainReader.Field> fieldsOf(RecordScanner scanner) {
        Fields fields = scanner.fields();
        return IntStream.range(0, scanner.quoting() == Quoting.SOUND ? fields.count() : 0)
                .mapToObj(field -> new PlainReader.Field(
                        new String(
                                fields.bytes(field),
                                fields.start(field),
                                fields.end(field) - fields.start(field),
                                UTF_8),
                        !fields.isQuoted(field)))
                .toList();
    }

    /// Whole tokens, pieces of them and plain text, in proportions that differ from seed to seed.
    private static String randomText(Dialect dialect, int seed) {
        Random random = new Random(seed);
        String tokens = dialect.fieldDelimiter() + dialect.recordDelimiter() + dialect.quote();
        List<String> kinds = new ArrayList<>(List.of(
                dialect.fieldDelimiter(),
                dialect.recordDelimiter(),
                dialect.quote(),
                dialect.fieldDelimiter() + dialect.quote(),
                "\r",
                "\n",
                "\r\n",
                "x",
                "-",
                "é",
                "longer than one word"));
        kinds.addAll(List.of(tokens.split("")));
        List<String> pieces = new ArrayList<>(List.of("x"));
        kinds.forEach(kind -> pieces.addAll(Collections.nCopies(random.nextInt(4), kind)));
        return random.ints(random.nextInt(seed % 100 == 0 ? 2_000 : 80), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    }

    private static int offsetOf(String text, int index) {
        return MARGIN + text.substring(0, index).getBytes(UTF_8).length;
    }

    private static byte[] withMargins(String text) {
        return (",\"\r" + text + "\n\",").getBytes(UTF_8);
    }
}
