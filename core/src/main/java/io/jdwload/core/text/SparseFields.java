package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/// [Fields] that are found in any order, or not at all. For one thread.
public final class SparseFields {
    private final Fields fields;

    public SparseFields(int count) {
        fields = new Fields(new Punctuation(Dialect.ofLines(Dialect.ANY_LINE_END, UTF_8)), count);
        fields.endRecord(count);
    }

    /// Starts a record in which every field is absent.
    public void begin(byte[] text) {
        fields.reset(text);
        for (int field = 0; field < fields.count(); field++) {
            fields.set(field, Fields.ABSENT, Fields.ABSENT);
        }
    }

    public void set(int field, int start, int end) {
        fields.set(field, start, end);
    }

    /// The same object for every record.
    public Fields fields() {
        return fields;
    }
}
