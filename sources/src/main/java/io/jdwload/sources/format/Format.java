package io.jdwload.sources.format;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What kind of file an input is, once unpacked.
public enum Format {
    /// Delimited or fixed-width records.
    TEXT(""),
    JSONL("jsonl|ndjson"),
    XML("xml"),
    PARQUET("parquet");

    /// Archives and reject files add to the name of what they hold.
    private static final String ADDED_SUFFIXES = "(\\.(gz|zst|zstd|bad|\\d+))*";

    private final Pattern names;

    Format(String extensions) {
        names = Pattern.compile("(?is).*\\.(" + extensions + ")" + ADDED_SUFFIXES);
    }

    /// Goes by the first bytes where they leave no doubt, and else by the name.
    ///
    /// @param top the first bytes, a character for each
    public static Format of(String name, String top) {
        // Both a page header and a footer start with this byte.
        if (top.startsWith("PAR1\u0015")) {
            return PARQUET;
        }
        if (top.startsWith("<?xml ")) {
            return XML;
        }
        // The rejects of a stylesheet's output are text, though named after the XML.
        return Stream.of(JSONL, XML, PARQUET)
                .filter(format -> format.names.matcher(name).matches())
                .filter(format -> format != XML || !name.endsWith(".bad"))
                .findFirst()
                .orElse(TEXT);
    }
}
