package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.FieldRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How to read the input, as far as the user said. The rest is recognised from each file.
///
/// @param rules with column names as the user wrote them
/// @param saysWhatIsNull whether the rules' markers are all there are, so that what looks like another is no doubt
public record ReadOptions(
        Syntax syntax, Mapping mapping, FieldRules rules, boolean saysWhatIsNull, int maxRecordBytes) {
    public static final int LONGEST_RECORD_BYTES = 32 << 20;

    /// Where the data starts, and which column each field fills.
    ///
    /// @param headerLines how many lines to skip, or null to look for a header
    /// @param needsHeader whether each file must have a header
    /// @param columns the column of each field, or `-`; empty for the table's columns in order
    public record Mapping(@Nullable Integer headerLines, boolean needsHeader, List<String> columns) {
        public Mapping {
            if (headerLines != null && headerLines < (needsHeader ? 1 : 0)) {
                throw Failure.wrongCall("-fh must be at least 0, and at least 1 with --header.");
            }
            if (needsHeader && !columns.isEmpty()) {
                throw Failure.wrongCall(
                        "--header maps fields by name, and --columns and -w by position. To skip a header, use -fh 1.");
            }
        }
    }

    public ReadOptions {
        if (maxRecordBytes < 1 || maxRecordBytes > LONGEST_RECORD_BYTES) {
            throw Failure.wrongCall("-l must be between 1 and " + LONGEST_RECORD_BYTES + ".");
        }
    }

    /// What decides the rows that the input gives, and so may not change on a resume.
    public String signature() {
        // A list of just the empty marker prints as an empty list does.
        return List.of(syntax, mapping, rules, rules.nullMarkers().size(), saysWhatIsNull)
                .toString();
    }
}
