package io.jdwload.core.reject;

/// The stable codes under which rejects are reported, each with its cure.
public enum RejectCode {
    // The record could not be cut into the table's fields.
    FIELD_COUNT("Correct the record, or check -t, -r and -s."),
    BAD_QUOTING(
            "Double any quote inside a quoted field, name its escape with --escape, or turn quoting off with -s ''."),
    RECORD_LENGTH("Correct the record, or check the widths in -w."),
    EMPTY_ROW("Add --empty-rows skip, or --empty-rows load if such records are rows with no values."),

    BAD_JSON("Correct the line, so that it is one whole JSON object."),
    UNKNOWN_NAME("Add the column, or leave such values out with --ignore-extra."),
    UNEXPECTED_NAME("Name all the columns that the input fills with --columns."),
    REPEATED_NAME("Keep one of the values. For XML, name the repeated element with --record, or use --xslt."),

    // A field is not a value of its column's type.
    INVALID_VALUE("Correct the value or the column's type, or give it to --null if it stands for no value."),
    VALUE_OUT_OF_RANGE("Correct the value, or widen the column's type."),
    VALUE_TOO_LONG("Shorten the value, or widen the column; text is never cut."),
    AMBIGUOUS_DATE("Give the order with -D, such as -D dmy or -D mdy, or for each column with -dt."),
    AMBIGUOUS_NUMBER("Say how numbers are written: --decimal-comma for 1,5 and --thousands-separator , for 1,234."),
    INVALID_ENCODING("Name the file's encoding with -e, such as -e windows-1252 or -e UTF16. No text can hold a NUL."),

    // The row breaks a rule of the table.
    NULL_NOT_ALLOWED("Supply a value, or let the column be NULL."),
    NO_PARTITION("Correct the value, or add a partition that takes it."),
    CHECK_VIOLATION("Correct the row so that it meets the constraint."),
    DUPLICATE_KEY("Remove the duplicate, or merge the rows with -M upsert."),
    FOREIGN_KEY_VIOLATION("Load the referenced row first, or correct the key."),
    REFUSED_BY_SERVER("Correct the row as the server's message says.");

    private final String cure;

    RejectCode(String cure) {
        this.cure = cure;
    }

    public String cure() {
        return cure;
    }
}
