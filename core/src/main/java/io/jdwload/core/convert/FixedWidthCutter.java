package io.jdwload.core.convert;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.RecordScanner;
import io.jdwload.core.text.Utf8;
import io.jdwload.core.text.WidthCutter;
import io.jdwload.core.value.InvalidValue;
import java.util.List;

/// Takes only records of the exact length: a shorter one may have been cut off, and a longer one has shifted fields.
final class FixedWidthCutter implements FieldCutter {
    private final WidthCutter widths;

    FixedWidthCutter(List<Integer> widths) {
        this.widths = new WidthCutter(widths);
    }

    @Override
    public int scannedFields() {
        return 1;
    }

    @Override
    public boolean isPadded() {
        return true;
    }

    @Override
    public Fields cut(RecordScanner record, boolean ascii) throws Unfit {
        if (!widths.cut(record.fields(), ascii)) {
            throw wrongLength(record.fields());
        }
        return widths.fields();
    }

    private Unfit wrongLength(Fields line) {
        if (!Utf8.isValid(line.bytes(0), line.start(0), line.end(0))) {
            InvalidValue invalid = InvalidValue.badEncoding(line.bytes(0), line.start(0), line.end(0));
            return Unfit.record(invalid.code(), invalid.getMessage());
        }
        int found = Utf8.countCharacters(line.bytes(0), line.start(0), line.end(0));
        return Unfit.record(
                RejectCode.RECORD_LENGTH, "expected " + widths.totalWidth() + " characters and found " + found);
    }
}
