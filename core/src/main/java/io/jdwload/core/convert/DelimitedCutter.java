package io.jdwload.core.convert;

import io.jdwload.core.convert.RecordFormat.EmptyRows;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.Quoting;
import io.jdwload.core.text.RecordScanner;

/// The scanner has cut a delimited record already, so this only checks its shape.
final class DelimitedCutter implements FieldCutter {
    private final boolean trailingDelimiter;
    private final EmptyRows emptyRows;

    /// With the empty field after a trailing delimiter.
    private final int fieldCount;

    DelimitedCutter(RecordFormat.Delimited format, int values) {
        trailingDelimiter = format.trailingDelimiter();
        emptyRows = format.emptyRows();
        fieldCount = values + (trailingDelimiter ? 1 : 0);
    }

    @Override
    public int scannedFields() {
        return fieldCount;
    }

    @Override
    public boolean isPadded() {
        return false;
    }

    @Override
    public Fields cut(RecordScanner record, boolean ascii) throws Unfit {
        Fields fields = record.fields();
        if (record.quoting() != Quoting.SOUND) {
            throw badQuoting(record);
        }
        if (record.hasOnlyDelimiters() && emptyRows == EmptyRows.REJECT && !record.isEmptyLine()) {
            throw Unfit.record(
                    RejectCode.EMPTY_ROW, "the record has only delimiters, and no --empty-rows says what that means");
        }
        if (fields.count() != fieldCount || (trailingDelimiter && !endsWithDelimiter(fields))) {
            throw wrongCount(fields.count());
        }
        return fields;
    }

    private boolean endsWithDelimiter(Fields fields) {
        int last = fieldCount - 1;
        return fields.start(last) == fields.end(last) && fields.isBare(last);
    }

    private static Unfit badQuoting(RecordScanner record) {
        String fault = record.quoting() == Quoting.UNCLOSED
                ? " has a quote that never closes"
                : " goes on after its closing quote";
        return Unfit.record(RejectCode.BAD_QUOTING, "field " + (record.badlyQuotedField() + 1) + fault);
    }

    private Unfit wrongCount(int found) {
        return Unfit.record(
                RejectCode.FIELD_COUNT,
                trailingDelimiter
                        ? "expected " + (fieldCount - 1)
                                + " fields, each followed by the delimiter as in the file's first records"
                        : "expected " + fieldCount + " fields and found " + found);
    }
}
