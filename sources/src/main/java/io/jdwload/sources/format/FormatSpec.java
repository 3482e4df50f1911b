package io.jdwload.sources.format;

import io.jdwload.core.Failure;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What kind of file the input is, as far as the user said.
///
/// @param format null to recognise each file's
/// @param recordName the XML element that is a record
/// @param stylesheet what turns XML into text, in place of a record name
/// @param ignoresExtra whether values that have no column are left out
public record FormatSpec(
        @Nullable Format format,
        @Nullable String recordName,
        @Nullable Path stylesheet,
        boolean ignoresExtra) {
    public static final FormatSpec RECOGNISED = new FormatSpec(null, null, null, false);

    public FormatSpec {
        if (recordName != null && stylesheet != null) {
            throw Failure.wrongCall("--record and --xslt both say what a record is. Leave out one.");
        }
        if (recordName != null || stylesheet != null) {
            if (format != null && format != Format.XML) {
                throw Failure.wrongCall("--record and --xslt are for XML. Leave them out, or correct --format.");
            }
            format = Format.XML;
        }
    }

    /// What decides the rows that the input gives, and so may not change on a resume. A stylesheet is judged by its
    /// output instead.
    public String signature() {
        return Arrays.asList(format, recordName, ignoresExtra).toString();
    }
}
