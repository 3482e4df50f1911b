package io.jdwload.core.text;

/// Whether a record's quotes are in order.
public enum Quoting {
    SOUND,
    /// A field goes on after its closing quote. The rest of it is read as if unquoted, so the next record is unharmed.
    TEXT_AFTER_QUOTE,
    /// A quote is never closed, so the record runs to the end of the text.
    UNCLOSED
}
