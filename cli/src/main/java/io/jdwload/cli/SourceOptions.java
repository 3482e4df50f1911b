package io.jdwload.cli;

import io.jdwload.core.Failure;
import io.jdwload.sources.InputSpec;
import io.jdwload.sources.RowRange;
import io.jdwload.sources.format.FormatSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Where the input comes from.
final class SourceOptions {
    static final String COMMAND_FLAG = "--from-command";

    private static final Pattern SIZE = Pattern.compile("(\\d{1,6})([KMGT])(?:I?B)?|0");
    private static final String UNITS = "KMGT";

    @Option(
            names = {"-i", "-I", "--input"},
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "Files, wildcards, directories or pipes, loaded in this order; - is standard input. Any may be gzip or zstd.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = COMMAND_FLAG,
            paramLabel = "COMMAND",
            description = "Load what this shell command prints. If it fails, so does the load.")
    private @Nullable String command;

    @Option(names = "--first-row", paramLabel = "N", description = "Start each file at its Nth data record.")
    private long firstRow = RowRange.ALL.first();

    @Option(names = "--last-row", paramLabel = "N", description = "End each file with its Nth data record.")
    private long lastRow = RowRange.ALL.last();

    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {"-se", "--skip-empty"},
            description = "Accepted from dwloader: an empty file always loads as no rows.")
    private boolean skipEmpty;

    @Option(
            names = "--spool-dir",
            paramLabel = "DIR",
            description = "Where a pipe's input is kept in case it is needed again. Default: $TMPDIR, or /var/tmp.")
    private @Nullable Path spoolDirectory;

    @Option(
            names = "--spool-limit",
            paramLabel = "SIZE",
            description =
                    "How much is kept there, such as 0, 500M or 20G. Default: 8G, or half the free space if less.")
    private @Nullable String spoolLimit;

    InputSpec spec(FormatSpec format) {
        return new InputSpec(
                names,
                command,
                new RowRange(firstRow, lastRow),
                format,
                spoolDirectory,
                spoolLimit == null ? null : bytesOf(spoolLimit));
    }

    private static long bytesOf(String written) {
        Matcher size = SIZE.matcher(written.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw Failure.wrongCall("--spool-limit takes a size such as 0, 500M or 20G.");
        }
        return size.group(1) == null ? 0 : Long.parseLong(size.group(1)) << (10 * (UNITS.indexOf(size.group(2)) + 1));
    }
}
