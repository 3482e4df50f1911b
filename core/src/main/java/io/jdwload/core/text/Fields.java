package io.jdwload.core.text;

import java.util.Arrays;

/// The fields of the record at which a [RecordScanner] stands. The value of a field is the range from [#start] to
/// [#end] of [#bytes], with its quoting undone.
public final class Fields {
    static final byte[] NO_BYTES = {};

    private static final byte BARE = 0;
    private static final byte QUOTED = 1;
    private static final byte WITH_DOUBLED_QUOTES = 2;

    private final byte[] quote;
    private final int[] starts;
    private final int[] ends;
    private final byte[] forms;

    private byte[] text = NO_BYTES;
    private int count;
    private boolean anyQuoted;

    /// The values that had doubled quotes, since the text itself is never changed.
    private byte[] copies = NO_BYTES;

    Fields(byte[] quote, int capacity) {
        this.quote = quote;
        starts = new int[capacity];
        ends = new int[capacity];
        forms = new byte[capacity];
    }

    /// How many fields the record has. Only as many as the scanner was asked to keep can be looked at.
    public int count() {
        return count;
    }

    public byte[] bytes(int field) {
        return forms[field] == WITH_DOUBLED_QUOTES ? copies : text;
    }

    public int start(int field) {
        return starts[field];
    }

    public int end(int field) {
        return ends[field];
    }

    public boolean isQuoted(int field) {
        return forms[field] != BARE;
    }

    void reset(byte[] text) {
        this.text = text;
        copies = NO_BYTES;
    }

    void beginRecord() {
        if (anyQuoted) {
            Arrays.fill(forms, 0, Math.min(count, forms.length), BARE);
            anyQuoted = false;
        }
    }

    /// Notes a field as it stands in the text, any quotes included.
    void set(int field, int start, int end) {
        if (field < starts.length) {
            starts[field] = start;
            ends[field] = end;
        }
    }

    void setQuoted(int field, boolean hasDoubledQuotes) {
        if (field < forms.length) {
            forms[field] = hasDoubledQuotes ? WITH_DOUBLED_QUOTES : QUOTED;
            anyQuoted = true;
        }
    }

    void endRecord(int count) {
        this.count = count;
        if (anyQuoted) {
            undoQuoting();
        }
    }

    private void undoQuoting() {
        int copied = 0;
        for (int field = 0, kept = Math.min(count, forms.length); field < kept; field++) {
            if (forms[field] != BARE) {
                starts[field] += quote.length;
                ends[field] -= quote.length;
            }
            if (forms[field] == WITH_DOUBLED_QUOTES) {
                copied = copyWithSingleQuotes(field, copied);
            }
        }
    }

    private int copyWithSingleQuotes(int field, int target) {
        int position = starts[field];
        int end = ends[field];
        if (copies.length - target < end - position) {
            copies = Arrays.copyOf(copies, Math.max(target + end - position, 2 * copies.length));
        }
        starts[field] = target;
        while (position < end) {
            if (text[position] == quote[0] && Words.isAt(text, position, end, quote)) {
                System.arraycopy(quote, 0, copies, target, quote.length);
                target += quote.length;
                position += 2 * quote.length;
            } else {
                copies[target++] = text[position++];
            }
        }
        ends[field] = target;
        return target;
    }
}
