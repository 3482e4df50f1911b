package io.jdwload.core.text;

/// Walks delimited text record by record, without changing or decoding it and without allocating. For one thread.
///
/// Every byte belongs to exactly one record: an empty line is a record of one empty field.
public final class RecordScanner {
    private final Punctuation punctuation;
    private final Token fieldDelimiter;
    private final Token quote;
    private final Token escape;
    private final int certainDelimiter;
    private final Marks marks;
    private final Fields fields;

    private byte[] bytes = Fields.NO_BYTES;
    private int end;
    private int recordStart;
    private int contentEnd;
    private int recordEnd;
    private Quoting quoting = Quoting.SOUND;
    private int badlyQuotedField;

    /// @param keptFields how many fields of a record can be looked at; any more are only counted. Fields need UTF-8,
    ///     which [DecodingScanner] sees to.
    public RecordScanner(Dialect dialect, int keptFields) {
        punctuation = new Punctuation(dialect);
        fieldDelimiter = punctuation.fieldDelimiter;
        quote = punctuation.quote;
        escape = punctuation.escape;
        certainDelimiter = punctuation.certainDelimiter();
        marks = new Marks(punctuation);
        fields = new Fields(punctuation, keptFields);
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
        fields.release();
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
            } else if (mark == fieldStart && quote.isAt(bytes, mark, end)) {
                mark = passQuotedText(field, mark);
            } else if ((terminatorLength = punctuation.terminatorAt(bytes, mark, end)) > 0) {
                break;
            } else if (fieldDelimiter.isAt(bytes, mark, end)) {
                fields.set(field++, fieldStart, mark);
                fieldStart = mark + fieldDelimiter.length;
                mark = marks.nextFrom(fieldStart);
            } else {
                mark = passData(field, mark);
            }
        }
        fields.set(field, fieldStart, mark);
        fields.endRecord(field + 1);
        contentEnd = mark;
        recordEnd = mark + terminatorLength;
        return true;
    }

    /// The same object for every record. Those of a record whose quoting is not sound mean little.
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

    /// Whether the record is nothing but field delimiters, or is an empty line.
    public boolean hasOnlyDelimiters() {
        return contentEnd - recordStart == (fields.count() - 1) * fieldDelimiter.length;
    }

    /// Whether the record is the `\.` that may end COPY's text format.
    public boolean isEndMarker() {
        return punctuation.copyEnd.fills(bytes, recordStart, contentEnd);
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
        int mark = marks.nextFrom(opening + quote.length);
        while (mark < end) {
            int after = mark + quote.length;
            if (!quote.isAt(bytes, mark, end)) {
                mark = passData(field, mark);
            } else if (quote.isAt(bytes, after, end)) {
                fields.addForm(field, Fields.ESCAPED);
                mark = marks.nextFrom(after + quote.length);
            } else {
                if (isFieldEnd(after)) {
                    fields.addForm(field, Fields.QUOTED);
                } else if (quoting == Quoting.SOUND) {
                    noteBadQuoting(Quoting.TEXT_AFTER_QUOTE, field);
                }
                return marks.nextFrom(after);
            }
        }
        noteBadQuoting(Quoting.UNCLOSED, field);
        return end;
    }

    /// Returns the next mark after one that ends nothing, and after whatever that escapes.
    private int passData(int field, int mark) {
        if (!escape.isAt(bytes, mark, end)) {
            return marks.next();
        }
        int escaped = punctuation.escapedAt(bytes, mark + escape.length, end);
        if (escaped > 0 || punctuation.escapeStyle != Escape.Style.PUNCTUATION) {
            fields.addForm(field, Fields.ESCAPED);
        }
        return marks.nextFrom(mark + escape.length + escaped);
    }

    private boolean isFieldEnd(int position) {
        return position == end
                || bytes[position] == certainDelimiter
                || punctuation.terminatorAt(bytes, position, end) > 0
                || fieldDelimiter.isAt(bytes, position, end);
    }

    private void noteBadQuoting(Quoting fault, int field) {
        quoting = fault;
        badlyQuotedField = field;
    }
}
