package io.jdwload.sources;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How to read the input, as far as the user said. What is null is recognised from each file.
///
/// @param quote empty for none
/// @param emptyIsNull whether an unquoted empty field is NULL in text columns too
/// @param nullMarkers the unquoted fields that mean NULL; an empty list says that none does
/// @param needsHeader whether each file must have a header
/// @param columns the column of each field, or `-`; empty for the table's columns in order
public record ReadOptions(
        @Nullable String fieldDelimiter,
        @Nullable String recordDelimiter,
        @Nullable String quote,
        boolean emptyIsNull,
        @Nullable List<String> nullMarkers,
        @Nullable Integer headerLines,
        boolean needsHeader,
        List<String> columns,
        int maxRecordBytes) {

    public static final int LONGEST_RECORD_BYTES = 32 << 20;

    public ReadOptions {
        if (maxRecordBytes < 1 || maxRecordBytes > LONGEST_RECORD_BYTES) {
            throw Failure.wrongCall("-l must be between 1 and " + LONGEST_RECORD_BYTES + ".");
        }
        if (headerLines != null && headerLines < (needsHeader ? 1 : 0)) {
            throw Failure.wrongCall("-fh must be at least 0, and at least 1 with --header.");
        }
        if (needsHeader && !columns.isEmpty()) {
            throw Failure.wrongCall(
                    "--header maps fields by name and --columns by position. To skip a header, use -fh 1.");
        }
        if ("".equals(recordDelimiter)) {
            throw Failure.wrongCall("-r cannot be empty. Leave it out to end records at LF, CRLF and CR.");
        }
    }

    /// Reads a delimiter or a quote in any of dwloader's notations.
    public static @Nullable String punctuation(@Nullable String written, String flag) {
        return written == null ? null : Notation.decode(written, flag);
    }

    /// What decides the rows that the input gives, and so may not change on a resume.
    public String signature() {
        return Arrays.asList(
                        fieldDelimiter,
                        recordDelimiter,
                        quote,
                        emptyIsNull,
                        nullMarkers,
                        headerLines,
                        needsHeader,
                        columns)
                .toString();
    }

    List<String> allNullMarkers() {
        return Stream.concat(
                        requireNonNullElse(nullMarkers, List.<String>of()).stream(),
                        emptyIsNull ? Stream.of("") : Stream.empty())
                .toList();
    }
}
