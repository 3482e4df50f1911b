package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.text.BoundaryFinder;
import io.jdwload.core.text.DecodingScanner;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Encoding;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.Quoting;
import io.jdwload.core.text.RecordScanner;
import io.jdwload.core.text.WidthCutter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The top of a file, from which its layout is recognised.
///
/// @param start where the text begins, after any byte order mark
/// @param whole whether this is all of the file
/// @param widths those of its fields, if it is not delimited
record Sample(byte[] bytes, Charset charset, int start, boolean whole, List<Integer> widths) {
    static final int FIRST_BYTES = 16 << 10;

    /// How many records are looked at.
    static final int RECORDS = 100;

    private static final Pattern DECLARATION = Pattern.compile("(?i)(\"?)sep=([^\"\r\n])\\1(?:[\r\n]|$)");
    private static final int LONGEST_DECLARATION_BYTES = 64;

    /// gzip or zstd packed twice, zip, xz, bzip2 and tar.
    private static final Pattern OTHER_FORMAT = Pattern.compile(
            "(?s)\\x1f\\x8b|\\(\\xb5/\\xfd|PK\\x03\\x04|\\xfd7zXZ|BZh\\d1AY&SY|.{257}ustar(?:\\x00|  \\x00)");

    private static final int MAGIC_BYTES = 265;
    private static final int MOST_FIELDS = 2_048;

    /// One record, which ends at offset `end`.
    record Line(List<Field> fields, boolean empty, boolean wellQuoted, int end) {
        boolean hasTrailingDelimiter(int fieldCount) {
            return fields.size() == fieldCount + 1 && fields.getLast().isBareEmpty();
        }
    }

    record Field(String text, boolean quoted) {
        boolean isBareEmpty() {
            return text.isEmpty() && !quoted;
        }

        boolean isBareAndStartsWith(String prefix) {
            return text.startsWith(prefix) && !quoted;
        }
    }

    /// Reads more of a file whose records are long.
    static Sample holding(long records, InputFile file, ReadOptions options) {
        int largest = options.maxRecordBytes() + FIRST_BYTES;
        for (int size = FIRST_BYTES; ; size = Math.min(8 * size, largest)) {
            Sample sample = of(file, size, options.syntax());
            if (size > options.maxRecordBytes() || sample.holds(records, options.syntax())) {
                return sample;
            }
        }
    }

    boolean holds(long records, Syntax syntax) {
        return whole
                || lines(syntax.candidates(charset, null).getFirst(), records).size() >= records;
    }

    static Sample of(InputFile file, int sizeBytes, Syntax syntax) {
        try (InputStream stream = file.open(0)) {
            byte[] bytes = stream.readNBytes(sizeBytes);
            refuseOtherFormats(file, new String(bytes, 0, Math.min(MAGIC_BYTES, bytes.length), ISO_8859_1));
            Charset charset = Charsets.of(file.name(), bytes, syntax.charset());
            return new Sample(
                    bytes, charset, Charsets.markLength(bytes, charset), bytes.length < sizeBytes, syntax.widths());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static void refuseOtherFormats(InputFile file, String top) {
        if (OTHER_FORMAT.matcher(top).lookingAt()) {
            throw Failure.wrongCall(
                    file.name() + " is a spreadsheet, or an archive other than one file in gzip or zstd."
                            + " Save it as CSV, or unpack it, as with --from-command 'xz -dc FILE'.");
        }
    }

    /// The delimiter that a first line of `sep=;` names, as it does to Excel.
    Optional<String> declaredDelimiter() {
        Matcher declaration = DECLARATION.matcher(
                new String(bytes, start, Math.min(bytes.length - start, LONGEST_DECLARATION_BYTES), charset));
        return declaration.lookingAt()
                ? Optional.of(declaration.group(2)).filter(Encoding.of(charset)::canPunctuate)
                : Optional.empty();
    }

    /// The first whole records under a dialect: enough to hold `wanted` that are not empty, if there are so many.
    List<Line> lines(Dialect dialect, long wanted) {
        DecodingScanner scanner = new DecodingScanner(dialect, MOST_FIELDS);
        RecordScanner text = scanner.text();
        WidthCutter cutter = new WidthCutter(widths);
        scanner.reset(
                bytes,
                start,
                whole ? bytes.length : new BoundaryFinder(dialect).lastBoundary(bytes, start, bytes.length));
        List<Line> lines = new ArrayList<>();
        for (long left = wanted; left > 0 && scanner.next(); left -= text.isEmptyLine() ? 0 : 1) {
            Fields fields = !widths.isEmpty() && cutter.cut(text.fields(), false) ? cutter.fields() : text.fields();
            lines.add(new Line(
                    valuesOf(fields),
                    text.isEmptyLine(),
                    text.quoting() == Quoting.SOUND,
                    scanner.source().recordEnd()));
        }
        return lines;
    }

    private static List<Field> valuesOf(Fields fields) {
        List<Field> values = new ArrayList<>();
        for (int field = 0; field < Math.min(fields.count(), MOST_FIELDS); field++) {
            int length = fields.end(field) - fields.start(field);
            values.add(new Field(
                    new String(fields.bytes(field), fields.start(field), length, UTF_8), fields.isQuoted(field)));
        }
        return values;
    }
}
