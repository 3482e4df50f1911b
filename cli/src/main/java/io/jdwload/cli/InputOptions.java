package io.jdwload.cli;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.RecordFormat.EmptyRows;
import io.jdwload.core.text.Escape;
import io.jdwload.sources.Charsets;
import io.jdwload.sources.NamedDialect;
import io.jdwload.sources.Notation;
import io.jdwload.sources.ReadOptions;
import io.jdwload.sources.Syntax;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// How to read the input.
final class InputOptions {
    @Option(
            names = {"-e", "--encoding"},
            paramLabel = "NAME",
            description = "UTF8 (default), UTF16, UTF16BE, ASCII, or any name that Java knows, such as windows-1252.")
    private String encoding = "UTF8";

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
            names = "--escape",
            paramLabel = "CHAR",
            description = "What makes the next delimiter, quote or line end into data, such as \\. Default: nothing.")
    private @Nullable String escape;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "postgres for COPY's text format, or informix for .unl files.")
    private @Nullable NamedDialect dialect;

    @Option(
            names = {"-w", "--fixed-width"},
            paramLabel = "FILE",
            description = "The fields have no delimiter, and FILE has a column=width line for each.")
    private @Nullable Path widthFile;

    @Option(
            names = "--empty-rows",
            paramLabel = "WAY",
            description =
                    "skip, load or reject records of only delimiters. Default: reject, unless the file is all text with no header.")
    private @Nullable EmptyRows emptyRows;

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

    ReadOptions reading(ValueOptions values) {
        checkFlagsAgree();
        Charset charset = Charsets.named(encoding);
        List<ColumnSetting> widths = widthFile == null ? List.of() : ColumnSetting.read(widthFile, "-w");
        if (widthFile != null && widths.isEmpty()) {
            throw Failure.wrongCall("-w " + widthFile + " is empty. It needs a column=width line for each field.");
        }
        ReadOptions given = new ReadOptions(
                new Syntax(
                        charset,
                        punctuation(fieldDelimiter, "-t", charset),
                        punctuation(recordDelimiter, "-r", charset),
                        punctuation(quote, "-s", charset),
                        escape(charset),
                        widths.stream().map(InputOptions::width).toList(),
                        emptyRows),
                new ReadOptions.Mapping(
                        headerLines,
                        header,
                        widths.isEmpty()
                                ? columns
                                : widths.stream().map(ColumnSetting::column).toList()),
                values.rules(),
                values.saysWhatIsNull(),
                maxRecordBytes);
        return dialect == null ? given : dialect.applyTo(given);
    }

    private void checkFlagsAgree() {
        boolean delimited =
                Stream.of(fieldDelimiter, quote, escape, dialect, emptyRows).anyMatch(Objects::nonNull);
        if (widthFile != null && (delimited || !columns.isEmpty())) {
            throw Failure.wrongCall(
                    "-w says all about the fields. Leave out -t, -s, --escape, --dialect, --empty-rows and --columns.");
        }
        if (dialect != null && (quote != null || escape != null)) {
            throw Failure.wrongCall(
                    "--dialect " + dialect + " has its own escapes and no quotes. Leave out -s and --escape.");
        }
    }

    private Escape escape(Charset charset) {
        String character = requireNonNullElse(punctuation(escape, "--escape", charset), "");
        if (character.length() > 1) {
            throw Failure.wrongCall("--escape must be one character, such as '\\'.");
        }
        return new Escape(character, Escape.Style.PUNCTUATION);
    }

    private static @Nullable String punctuation(@Nullable String written, String flag, Charset charset) {
        return written == null ? null : Notation.decode(written, flag, charset);
    }

    private static int width(ColumnSetting line) {
        String digits = line.value().strip();
        if (!digits.matches("0*[1-9]\\d{0,5}")) {
            throw Failure.wrongCall("-w gives \"%s\" the width \"%s\". Write a number from 1 to 999999."
                    .formatted(line.column(), digits));
        }
        return Integer.parseInt(digits);
    }
}
