package io.jdwload.core.reject;

/// The stable codes under which rejects are reported, each with its cure.
public enum RejectCode {
    // The record could not be cut into the table's fields.
    FIELD_COUNT("Correct the record, or check -t and -s."),
    BAD_QUOTING("Double any quote inside a quoted field, or turn quoting off with -s ''."),

    // A field is not a value of its column's type.
    INVALID_VALUE("Correct the value, or change the column's type."),
    VALUE_OUT_OF_RANGE("Correct the value, or widen the column's type."),
    VALUE_TOO_LONG("Shorten the value, or widen the column; text is never cut."),
    AMBIGUOUS_DATE("Write the date with its year first, as 2024-04-03."),
    INVALID_ENCODING("Save the file as UTF-8, without NUL bytes."),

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
