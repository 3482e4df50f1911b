package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Random text, rich in punctuation, is read by the tuned code and by [PlainReader].
class ScanningTest {
    private static final int TEXTS = 150;
    private static final int MOST_FIELDS = 4_000;

    /// In some charset, each of these holds the byte of a line feed, a quote, a comma, a pipe or a backslash.
    private static final String TREACHEROUS = "ĊਊĢ∀Ⰰポ表〜亅功會ソé¡😀";

    static List<Dialect> dialects() {
        return List.of(
                new Dialect(",", "", "\""),
                new Dialect("|", "", ""),
                new Dialect("", "", ""),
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
                new Dialect("ab", "bc", "ca"),
                escaping(",", "", "\"", "UTF-8"),
                escaping("|", "", "", "UTF-8"),
                escaping("|", "\r\n", "", "UTF-8"),
                escaping("|", "\n", "", "UTF-8"),
                escaping("~|~", "~~", "'", "UTF-8"),
                escaping("þ", "", "\"", "windows-1252"),
                escaping(",", "", "\"", "UTF-16LE"),
                escaping("∀", "\r\n", "", "UTF-16BE"),
                escaping("|", "", "\"", "UTF-32LE"),
                escaping("|", "", "\"", "Shift_JIS"),
                escaping(",", "\n", "\"", "Big5"),
                escaping("|", "0", "", "GB18030"),
                escaping("|", "", "\"", "EUC-JP"),
                escaping(",", "", "\"", "IBM037"));
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void everyByteBelongsToTheRecordAndFieldThatThePlainReaderGivesIt(Dialect dialect) {
        DecodingScanner scanner = new DecodingScanner(dialect, MOST_FIELDS);
        for (int seed = 0; seed < TEXTS; seed++) {
            assertReadsAsThePlainReaderDoes(scanner, Text.random(dialect, seed));
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void whereverTheTextIsCutOffTheBoundaryIsTheLastCertainEndOfARecord(Dialect dialect) {
        BoundaryFinder finder = new BoundaryFinder(dialect);
        for (int seed = 0; seed < TEXTS; seed++) {
            Text text = Text.random(dialect, seed);
            // From where on each boundary is certain: after a CR, that takes another character.
            TreeMap<Integer, Integer> boundaries = new TreeMap<>(Map.of(text.start, text.start));
            for (PlainReader.Line line : PlainReader.read(dialect, text.characters)) {
                int end = text.offsetOf(line.end());
                boolean mayGoOn = dialect.endsAtAnyLineEnd() && text.characters.charAt(line.end() - 1) == '\r';
                if (line.terminated()) {
                    boundaries.put(
                            end + (mayGoOn ? Encoding.of(dialect.charset()).unitBytes() : 0), end);
                }
            }
            for (int cut = text.start; cut <= text.end; cut++) {
                int found = finder.lastBoundary(text.bytes, text.start, cut);
                if (found != boundaries.floorEntry(cut).getValue()) {
                    assertThat(found)
                            .as("seed %d, cut at %d", seed, cut)
                            .isEqualTo(boundaries.floorEntry(cut).getValue());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void linesAreCountedAsAnEditorShowsThem(Dialect dialect) {
        LineCounter counter = new LineCounter(dialect);
        Pattern lineEnd = Pattern.compile(dialect.endsAtAnyLineEnd() ? "\r\n|\r|\n" : "\n");
        for (int seed = 0; seed < TEXTS; seed++) {
            Text text = Text.random(dialect, seed);
            long expected =
                    dialect.endsAtAnyLineEnd() || dialect.recordDelimiter().contains("\n")
                            ? lineEnd.matcher(text.characters).results().count()
                            : PlainReader.read(dialect, text.characters).stream()
                                    .filter(PlainReader.Line::terminated)
                                    .count();

            assertThat(counter.count(text.bytes, text.start, text.end))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void damagedTextIsStillCutWhereItsRecordsEndWithNoByteLost(Dialect dialect) {
        DecodingScanner scanner = new DecodingScanner(dialect, 3);
        BoundaryFinder finder = new BoundaryFinder(dialect);
        for (int seed = 0; seed < TEXTS; seed++) {
            Text text = Text.random(dialect, seed);
            Random random = new Random(seed);
            random.ints(text.bytes.length / 5, 0, text.bytes.length)
                    .forEach(at -> text.bytes[at] = (byte) random.nextInt());
            List<Integer> ends = new ArrayList<>(List.of(text.start));

            scanner.reset(text.bytes, text.start, text.end);
            while (scanner.next()) {
                assertThat(scanner.source().recordStart()).as("seed %d", seed).isEqualTo(ends.getLast());
                ends.add(scanner.source().recordEnd());
            }

            assertThat(ends)
                    .as("seed %d", seed)
                    .endsWith(text.end)
                    .contains(finder.lastBoundary(text.bytes, text.start, text.end));
        }
    }

    @Test
    void everyCharsetOfTheJdkIsReadCorrectlyOrKnownToBeUnreadable() {
        List<Charset> readable = Charset.availableCharsets().values().stream()
                .filter(charset ->
                        Encoding.isReadable(charset) && Encoding.of(charset).canPunctuate("|\"\\x-"))
                .toList();
        for (Charset charset : readable) {
            Dialect dialect = escaping("|", "", "\"", charset.name());
            String alphabet = new String(randomBytes(), charset).replaceAll("[\uFFFD\uFEFF\\p{Cs}]", "");
            for (int seed = 0; seed < 3; seed++) {
                assertReadsAsThePlainReaderDoes(
                        new DecodingScanner(dialect, MOST_FIELDS), Text.random(dialect, seed * 100, alphabet));
            }
        }
        assertThat(readable)
                .map(Charset::name)
                .contains("GBK", "EUC-KR", "KOI8-R", "IBM500")
                .doesNotContain("ISO-2022-JP", "x-IBM930");
    }

    private static byte[] randomBytes() {
        byte[] bytes = new byte[200];
        new Random(0).nextBytes(bytes);
        return bytes;
    }

    private static void assertReadsAsThePlainReaderDoes(DecodingScanner scanner, Text text) {
        byte[] before = text.bytes.clone();
        List<PlainReader.Line> lines = new ArrayList<>();

        scanner.reset(text.bytes, text.start, text.end);
        while (scanner.next() && scanner.firstBadByte() == DecodingScanner.NONE) {
            RecordScanner record = scanner.text();
            lines.add(new PlainReader.Line(
                    fieldsOf(record), record.quoting(), scanner.source().recordEnd(), record.isTerminated()));
        }

        assertThat(lines)
                .as("%s, seed %d", text.dialect.charset(), text.seed)
                .isEqualTo(PlainReader.read(text.dialect, text.characters).stream()
                        .map(line -> new PlainReader.Line(
                                line.fields(), line.quoting(), text.offsetOf(line.end()), line.terminated()))
                        .toList());
        assertThat(text.bytes).isEqualTo(before);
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
                        fields.isBare(field)))
                .toList();
    }

    private static Dialect escaping(String fieldDelimiter, String recordDelimiter, String quote, String charset) {
        return new Dialect(
                fieldDelimiter,
                recordDelimiter,
                quote,
                new Escape("\\", Escape.Style.PUNCTUATION),
                Charset.forName(charset));
    }

    /// `characters` are the range from `start` to `end` of `bytes`, which has punctuation on both sides of it.
    private record Text(Dialect dialect, int seed, String characters, byte[] bytes, int start, int end) {
        private static final String MARGIN = "\n\",\r";

        static Text random(Dialect dialect, int seed) {
            return random(dialect, seed, TREACHEROUS);
        }

        /// Whole tokens, pieces of them and plain text, in proportions that differ from seed to seed.
        static Text random(Dialect dialect, int seed, String alphabet) {
            Random random = new Random(seed);
            List<String> tokens = List.of(
                    dialect.fieldDelimiter(),
                    dialect.recordDelimiter(),
                    dialect.quote(),
                    dialect.escape().character(),
                    dialect.fieldDelimiter() + dialect.quote(),
                    "\r",
                    "\n",
                    "\r\n",
                    "-");
            List<String> pieces = new ArrayList<>(List.of("x", "x".repeat(20)));
            tokens.forEach(token -> pieces.addAll(Collections.nCopies(random.nextInt(8), token)));
            CharsetEncoder encoder = dialect.charset().newEncoder();
            (String.join("", tokens) + alphabet)
                    .codePoints()
                    .mapToObj(Character::toString)
                    .filter(piece ->
                            random.nextBoolean() && encoder.canEncode(piece) && survives(piece, dialect.charset()))
                    .forEach(pieces::add);
            String characters = random.ints(random.nextInt(seed % 100 == 0 ? 1_200 : 80), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            byte[] bytes = (MARGIN + characters + MARGIN).getBytes(dialect.charset());
            int margin = MARGIN.getBytes(dialect.charset()).length;
            return new Text(dialect, seed, characters, bytes, margin, bytes.length - margin);
        }

        int offsetOf(int index) {
            return start + characters.substring(0, index).getBytes(dialect.charset()).length;
        }

        private static boolean survives(String piece, Charset charset) {
            return new String(piece.getBytes(charset), charset).equals(piece);
        }
    }
}
