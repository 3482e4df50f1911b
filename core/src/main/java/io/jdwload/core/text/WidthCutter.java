package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;

/// Cuts lines of UTF-8 into fields of so many characters each. For one thread.
public final class WidthCutter {
    private final int[] widths;
    private final int totalWidth;
    private final Fields fields;

    public WidthCutter(List<Integer> widths) {
        this.widths = widths.stream().mapToInt(Integer::intValue).toArray();
        totalWidth = IntStream.of(this.widths).sum();
        fields = new Fields(new Punctuation(Dialect.ofLines(Dialect.ANY_LINE_END, UTF_8)), widths.size());
        fields.endRecord(widths.size());
    }

    public int totalWidth() {
        return totalWidth;
    }

    /// The same object for every line. Fields beyond the end of a short line are empty.
    public Fields fields() {
        return fields;
    }

    /// Cuts the only field of `line`, and tells whether it is as long as the widths together.
    ///
    /// @param ascii whether the line is known to have a byte for each character
    public boolean cut(Fields line, boolean ascii) {
        byte[] text = line.bytes(0);
        int position = line.start(0);
        int end = line.end(0);
        boolean bytewise = ascii || Ascii.isPlain(text, position, end);
        fields.reset(text);
        for (int field = 0; field < widths.length; field++) {
            int next = bytewise
                    ? Math.min(end, position + widths[field])
                    : Utf8.skipCharacters(text, position, end, widths[field]);
            fields.set(field, position, next);
            position = next;
        }
        return (bytewise ? end - line.start(0) : Utf8.countCharacters(text, line.start(0), end)) == totalWidth;
    }
}
