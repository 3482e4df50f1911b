package io.jdwload.core.convert;

/// What a file of JSON Lines was made from, which decides what its strings mean.
public enum Provenance {
    /// A string is a string, in a `json` column too.
    JSON("JSON Lines"),
    /// Every value is text, as in a delimited file: an empty one is NULL unless its column is text.
    XML("XML"),
    /// A string in a `json` column is the JSON's text.
    PARQUET("Parquet");

    private final String title;

    Provenance(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /// The first line of converted records. It goes into their reject file, which so reads as they did.
    public String heading() {
        return "{\"jdwload\":\"records from " + title + "\"}\n";
    }
}
