package io.jdwload.core.text;

import java.util.Arrays;

/// The fields of one record. The value of a field is the range from [#start] to [#end] of [#bytes], with its quotes
/// and escapes undone.
public final class Fields {
    static final byte[] NO_BYTES = {};

    /// Where a field starts and ends if the record has no value for it.
    static final int ABSENT = -1;

    // The bits of a field's form.
    static final int QUOTED = 1;
    static final int ESCAPED = 2;

    private final Punctuation punctuation;
    private final Unescaper unescaper;
    private final int[] starts;
    private final int[] ends;
    private final byte[] forms;

    private byte[] text = NO_BYTES;
    private int count;
    private int allForms;

    Fields(Punctuation punctuation, int capacity) {
        this.punctuation = punctuation;
        unescaper = new Unescaper(punctuation);
        starts = new int[capacity];
        ends = new int[capacity];
        forms = new byte[capacity];
    }

    /// How many fields the record has. Only as many as the scanner was asked to keep can be looked at.
    public int count() {
        return count;
    }

    public byte[] bytes(int field) {
        return (forms[field] & ESCAPED) == 0 ? text : unescaper.bytes();
    }

    public int start(int field) {
        return starts[field];
    }

    public int end(int field) {
        return ends[field];
    }

    public boolean isAbsent(int field) {
        return starts[field] == ABSENT;
    }

    public boolean isQuoted(int field) {
        return (forms[field] & QUOTED) != 0;
    }

    /// Whether the field is written just as it reads, with no quote or escape. Only such a field can mean NULL.
    public boolean isBare(int field) {
        return forms[field] == 0;
    }

    boolean anyEscaped() {
        return (allForms & ESCAPED) != 0;
    }

    void reset(byte[] text) {
        this.text = text;
    }

    void release() {
        text = NO_BYTES;
        unescaper.release();
    }

    void beginRecord() {
        if (allForms != 0) {
            Arrays.fill(forms, 0, Math.min(count, forms.length), (byte) 0);
            allForms = 0;
        }
    }

    /// Notes a field as it stands in the text, any quotes included.
    void set(int field, int start, int end) {
        if (field < starts.length) {
            starts[field] = start;
            ends[field] = end;
        }
    }

    void addForm(int field, int form) {
        if (field < forms.length) {
            forms[field] |= (byte) form;
            allForms |= form;
        }
    }

    void endRecord(int count) {
        this.count = count;
        if (allForms != 0) {
            undoForms();
        }
    }

    private void undoForms() {
        unescaper.clear();
        for (int field = 0, kept = Math.min(count, forms.length); field < kept; field++) {
            int margin = (forms[field] & QUOTED) * punctuation.quote.length;
            starts[field] += margin;
            ends[field] -= margin;
            if ((forms[field] & ESCAPED) != 0) {
                unescape(field);
            }
        }
    }

    private void unescape(int field) {
        if (punctuation.copyNull.fills(text, starts[field], ends[field])) {
            forms[field] &= ~ESCAPED;
            return;
        }
        int start = unescaper.length();
        unescaper.append(text, starts[field], ends[field], isQuoted(field));
        set(field, start, unescaper.length());
    }
}
