package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.text.BoundaryFinder;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.Quoting;
import io.jdwload.core.text.RecordScanner;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/// The top of a file, from which its layout is recognised.
///
/// @param start where the text begins, after any byte order mark
/// @param whole whether this is all of the file
record Sample(byte[] bytes, int start, boolean whole) {
    static final int FIRST_BYTES = 16 << 10;

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    private static final int MOST_FIELDS = 2_048;

    /// One record, which ends at offset `end`.
    record Line(List<Field> fields, boolean empty, boolean wellQuoted, int end) {}

    record Field(String text, boolean quoted) {
        boolean isBareEmpty() {
            return text.isEmpty() && !quoted;
        }
    }

    static Sample of(InputFile file, int sizeBytes) {
        try (InputStream stream = file.open(0)) {
            byte[] bytes = stream.readNBytes(sizeBytes);
            refuseOtherFormats(file, HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length)));
            boolean marked = Arrays.mismatch(bytes, BYTE_ORDER_MARK) == BYTE_ORDER_MARK.length
                    || Arrays.equals(bytes, BYTE_ORDER_MARK);
            return new Sample(bytes, marked ? BYTE_ORDER_MARK.length : 0, bytes.length < sizeBytes);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static void refuseOtherFormats(InputFile file, String magic) {
        if (magic.startsWith("fffe") || magic.startsWith("feff")) {
            throw Failure.wrongCall(file.path() + " is UTF-16. Save it as UTF-8.");
        }
        if (magic.startsWith("1f8b") || magic.equals("28b52ffd") || magic.equals("504b0304")) {
            throw Failure.wrongCall(file.path() + " is compressed, or is a spreadsheet. Unpack it, or save it as CSV.");
        }
    }

    /// The first whole records under a dialect: enough to hold `wanted` that are not empty, if there are so many.
    List<Line> lines(Dialect dialect, long wanted) {
        RecordScanner scanner = new RecordScanner(dialect, MOST_FIELDS);
        scanner.reset(
                bytes,
                start,
                whole ? bytes.length : new BoundaryFinder(dialect).lastBoundary(bytes, start, bytes.length));
        List<Line> lines = new ArrayList<>();
        for (long left = wanted; left > 0 && scanner.next(); left -= scanner.isEmptyLine() ? 0 : 1) {
            Fields fields = scanner.fields();
            List<Field> values = new ArrayList<>();
            for (int field = 0; field < Math.min(fields.count(), MOST_FIELDS); field++) {
                int length = fields.end(field) - fields.start(field);
                values.add(new Field(
                        new String(fields.bytes(field), fields.start(field), length, UTF_8), fields.isQuoted(field)));
            }
            lines.add(new Line(values, scanner.isEmptyLine(), scanner.quoting() == Quoting.SOUND, scanner.recordEnd()));
        }
        return lines;
    }
}
