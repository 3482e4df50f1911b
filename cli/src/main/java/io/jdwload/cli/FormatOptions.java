package io.jdwload.cli;

import io.jdwload.sources.format.Format;
import io.jdwload.sources.format.FormatSpec;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// What kind of file the input is.
final class FormatOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "text, jsonl, xml or parquet. Default: what each file's first bytes or its extension say, or else text.")
    private @Nullable Format format;

    @Option(
            names = "--record",
            paramLabel = "NAME",
            description = "The XML element that is a record. Its elements and attributes fill columns by name.")
    private @Nullable String recordName;

    @Option(
            names = "--xslt",
            paramLabel = "FILE",
            description = "Run this stylesheet on each XML file, and load the text that it writes.")
    private @Nullable Path stylesheet;

    @Option(
            names = "--ignore-extra",
            description = "Leave out keys, elements and Parquet columns that name no loaded column.")
    private boolean ignoresExtra;

    FormatSpec spec() {
        return new FormatSpec(format, recordName, stylesheet, ignoresExtra);
    }
}
