package io.jdwload.core.text;

/// Walks delimited text record by record, without changing it and without allocating. For one thread.
///
/// Every byte belongs to exactly one record: an empty line is a record of one empty field.
public final class RecordScanner {
    private static final int NO_BYTE = Integer.MIN_VALUE;

    private final Punctuation punctuation;
    private final Marks marks;
    private final Fields fields;

    /// The byte that is a field delimiter whatever follows it, if there is one.
    private final int certainDelimiter;

    private byte[] bytes = Fields.NO_BYTES;
    private int end;
    private int recordStart;
    private int contentEnd;
    private int recordEnd;
    private Quoting quoting = Quoting.SOUND;
    private int badlyQuotedField;

    /// @param keptFields how many fields of a record can be looked at; any more are only counted
    public RecordScanner(Dialect dialect, int keptFields) {
        punctuation = new Punctuation(dialect);
        marks = new Marks(punctuation);
        fields = new Fields(punctuation.quote, keptFields);
        boolean certain = punctuation.fieldDelimiter.length == 1
                && !dialect.recordDelimiter().startsWith(dialect.fieldDelimiter());
        certainDelimiter = certain ? punctuation.fieldDelimiter[0] : NO_BYTE;
    }

    /// Stands before the record that begins at `start`.
    public void reset(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.end = end;
        recordEnd = start;
        marks.reset(bytes, start, end);
        fields.reset(bytes);
    }

    /// Lets go of the text.
    public void release() {
        reset(Fields.NO_BYTES, 0, 0);
    }

    /// Moves to the next record, unless the text is used up.
    public boolean next() {
        if (recordEnd == end) {
            return false;
        }
        recordStart = recordEnd;
        quoting = Quoting.SOUND;
        fields.beginRecord();
        int field = 0;
        int fieldStart = recordStart;
        int terminatorLength = 0;
        int mark = marks.nextFrom(fieldStart);
        while (mark < end) {
            if (bytes[mark] == certainDelimiter) {
                fields.set(field++, fieldStart, mark);
                fieldStart = mark + 1;
                mark = marks.next();
            } else if (mark == fieldStart && punctuation.isQuoteAt(bytes, mark, end)) {
                mark = passQuotedText(field, mark);
            } else if ((terminatorLength = punctuation.recordDelimiterAt(bytes, mark, end)) > 0) {
                break;
            } else if (punctuation.isFieldDelimiterAt(bytes, mark, end)) {
                fields.set(field++, fieldStart, mark);
                fieldStart = mark + punctuation.fieldDelimiter.length;
                mark = marks.nextFrom(fieldStart);
            } else {
                mark = marks.next();
            }
        }
        fields.set(field, fieldStart, mark);
        fields.endRecord(field + 1);
        contentEnd = mark;
        recordEnd = mark + terminatorLength;
        return true;
    }

    /// The same object for every record. A field whose quoting is not sound is left as it stands in the text.
    public Fields fields() {
        return fields;
    }

    public int recordStart() {
        return recordStart;
    }

    /// Where the record ends, after its delimiter.
    public int recordEnd() {
        return recordEnd;
    }

    public boolean isEmptyLine() {
        return contentEnd == recordStart;
    }

    /// Whether a record delimiter ended the record, rather than the end of the text.
    public boolean isTerminated() {
        return contentEnd < recordEnd;
    }

    public Quoting quoting() {
        return quoting;
    }

    /// The field of which [#quoting] speaks, unless that is sound.
    public int badlyQuotedField() {
        return badlyQuotedField;
    }

    /// Returns the first mark after the quote that closes the one at `opening`.
    private int passQuotedText(int field, int opening) {
        int quoteLength = punctuation.quote.length;
        boolean hasDoubledQuotes = false;
        int mark = marks.nextFrom(opening + quoteLength);
        while (mark < end) {
            int after = mark + quoteLength;
            if (!punctuation.isQuoteAt(bytes, mark, end)) {
                mark = marks.next();
            } else if (punctuation.isQuoteAt(bytes, after, end)) {
                hasDoubledQuotes = true;
                mark = marks.nextFrom(after + quoteLength);
            } else {
                if (isFieldEnd(after)) {
                    fields.setQuoted(field, hasDoubledQuotes);
                } else if (quoting == Quoting.SOUND) {
                    noteBadQuoting(Quoting.TEXT_AFTER_QUOTE, field);
                }
                return marks.nextFrom(after);
            }
        }
        noteBadQuoting(Quoting.UNCLOSED, field);
        return end;
    }

    private boolean isFieldEnd(int position) {
        return position == end
                || bytes[position] == certainDelimiter
                || punctuation.recordDelimiterAt(bytes, position, end) > 0
                || punctuation.isFieldDelimiterAt(bytes, position, end);
    }

    private void noteBadQuoting(Quoting fault, int field) {
        quoting = fault;
        badlyQuotedField = field;
    }
}
