package io.jdwload.core.convert;

import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.core.text.Fields;
import io.jdwload.core.text.RecordScanner;
import io.jdwload.core.text.SparseFields;
import io.jdwload.core.value.JsonMembers;
import java.util.Arrays;
import java.util.List;

/// Finds a line's fields by their keys. No value is dropped unless the user has said so.
final class JsonCutter implements FieldCutter {
    private static final int LONGEST_NAME_SHOWN = 80;

    private final RecordFormat.JsonLines format;
    private final JsonMembers members;
    private final SparseFields fields;
    private final boolean[] loaded;
    private final boolean[] keepsQuotes;
    private final boolean[] met;

    JsonCutter(RecordFormat.JsonLines format, List<Integer> columnOfField, List<Column> columns) {
        this.format = format;
        int count = columnOfField.size();
        members = new JsonMembers(new NameIndex(format.keys())::indexOf);
        fields = new SparseFields(count);
        loaded = new boolean[count];
        keepsQuotes = new boolean[count];
        met = new boolean[count];
        for (int field = 0; field < count; field++) {
            int column = columnOfField.get(field);
            loaded[field] = column != Layout.SKIPPED;
            keepsQuotes[field] = loaded[field] && format.provenance() == Provenance.JSON && isJson(columns.get(column));
        }
    }

    private static boolean isJson(Column column) {
        return column.type().kind() == Kind.JSON || column.type().kind() == Kind.JSONB;
    }

    @Override
    public int scannedFields() {
        return 1;
    }

    @Override
    public boolean isPadded() {
        return false;
    }

    @Override
    public boolean spellsNull() {
        return format.provenance() != Provenance.XML;
    }

    @Override
    public Fields cut(RecordScanner record, boolean ascii) throws Unfit {
        Fields line = record.fields();
        members.open(line.bytes(0), line.start(0), line.end(0));
        fields.begin(members.bytes());
        Arrays.fill(met, false);
        while (members.next()) {
            if (members.index() != NameIndex.NONE) {
                take(members.index());
            } else if (!format.ignoresExtra() && !members.isVoid()) {
                throw Unfit.record(RejectCode.UNKNOWN_NAME, "no loaded column is named " + shown(members.name()));
            }
        }
        if (!members.isSound()) {
            throw Unfit.record(
                    RejectCode.BAD_JSON,
                    "the line is not a JSON object, from byte " + (members.position() + 1) + " on");
        }
        return fields.fields();
    }

    private void take(int field) throws Unfit {
        if (met[field]) {
            throw unfit(field, RejectCode.REPEATED_NAME, "the record has more than one value for it");
        }
        if (!loaded[field]) {
            throw unfit(
                    field,
                    RejectCode.UNEXPECTED_NAME,
                    "the first records do not name it, so it was left to its default");
        }
        met[field] = true;
        if (members.isNull()) {
            return;
        }
        if (members.isString() && !keepsQuotes[field] && !members.unquote()) {
            throw unfit(field, RejectCode.INVALID_VALUE, "no text can hold a NUL, or half of a surrogate pair");
        }
        fields.set(field, members.valueStart(), members.valueEnd());
    }

    private Unfit unfit(int field, RejectCode code, String problem) {
        return new Unfit(format.keys().get(field), code, problem);
    }

    private static String shown(String name) {
        return '"'
                + name.substring(0, Math.min(name.length(), LONGEST_NAME_SHOWN)).replaceAll("\\p{Cc}", "?")
                + '"';
    }
}
