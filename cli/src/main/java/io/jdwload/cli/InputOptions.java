package io.jdwload.cli;

import io.jdwload.core.Failure;
import io.jdwload.sources.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// How to read the input.
final class InputOptions {
    @Option(
            names = {"-t", "--field-delimiter"},
            paramLabel = "TEXT",
            description = "Such as , or \\t or 0x09. Default: whichever of | , tab ; fits the table.")
    private @Nullable String fieldDelimiter;

    @Option(
            names = {"-r", "--row-delimiter"},
            paramLabel = "TEXT",
            description = "Such as \\r\\n. Default: LF, CRLF and CR all end a record.")
    private @Nullable String recordDelimiter;

    @Option(
            names = {"-s", "--string-delimiter"},
            paramLabel = "TEXT",
            description = "The quote; '' for none. Default: \", but none when -t is given and is not , or ;")
    private @Nullable String quote;

    @Option(
            names = {"-E", "--emptyStringAsNull"},
            description = "An unquoted empty field is NULL in text columns too.")
    private boolean emptyIsNull;

    @Option(names = "--null", paramLabel = "TEXT", description = "An unquoted field that means NULL, such as \\N.")
    private List<String> nullMarkers = new ArrayList<>();

    @Option(names = "--no-null", description = "No text means NULL: \\N and empty text fields are what they are.")
    private boolean noNull;

    @Option(
            names = {"-fh", "--header-lines"},
            paramLabel = "N",
            description = "Skip N lines at the top of each file. Default: recognise a header by its column names.")
    private @Nullable Integer headerLines;

    @Option(names = "--header", description = "Insist on a header, and map fields by its names.")
    private boolean header;

    @Option(
            names = "--columns",
            paramLabel = "NAME",
            split = ",",
            description = "The column of each field, in order; - skips a field.")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = {"-l", "--max-record-bytes"},
            paramLabel = "BYTES",
            description = "The longest record. Default: 32 MiB.")
    private int maxRecordBytes = ReadOptions.LONGEST_RECORD_BYTES;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of timestamps without an offset. Default: the control server's.")
    private @Nullable String timeZone;

    @Nullable
    String timeZone() {
        return timeZone;
    }

    ReadOptions reading() {
        if (noNull && !nullMarkers.isEmpty()) {
            throw Failure.wrongCall("--null and --no-null contradict each other. Leave out one.");
        }
        return new ReadOptions(
                ReadOptions.punctuation(fieldDelimiter, "-t"),
                ReadOptions.punctuation(recordDelimiter, "-r"),
                ReadOptions.punctuation(quote, "-s"),
                emptyIsNull,
                noNull || !nullMarkers.isEmpty() ? nullMarkers : null,
                headerLines,
                header,
                columns,
                maxRecordBytes);
    }
}
