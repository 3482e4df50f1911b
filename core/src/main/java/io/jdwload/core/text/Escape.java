package io.jdwload.core.text;

/// A character that makes the delimiter, quote, line end or escape after it into data, inside quotes or not.
///
/// @param character empty for none
public record Escape(String character, Style style) {
    public static final Escape NONE = new Escape("", Style.PUNCTUATION);

    /// What the escape means before any other character.
    public enum Style {
        /// Nothing: it is data itself.
        PUNCTUATION,
        /// It is dropped. A field of only the escape and a space is the empty string.
        INFORMIX,
        /// What it does in the text format of PostgreSQL's COPY: `\n`, `\t`, `\101`, `\x41` and so on.
        COPY
    }
}
