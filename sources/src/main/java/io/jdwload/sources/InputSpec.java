package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.sources.format.FormatSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where a load's input comes from, as the user said.
///
/// @param names files, directories, wildcards, pipes, or `-` for standard input
/// @param command a shell command whose output is the input, in place of any names
/// @param spoolDirectory null for the default
/// @param spoolLimitBytes null for the default
public record InputSpec(
        List<String> names,
        @Nullable String command,
        RowRange rows,
        FormatSpec format,
        @Nullable Path spoolDirectory,
        @Nullable Long spoolLimitBytes) {

    public InputSpec {
        names = List.copyOf(names);
        if (names.isEmpty() && command == null) {
            throw Failure.wrongCall("Name the file to load with -i. See jdwload --help.");
        }
        if (!names.isEmpty() && command != null) {
            throw Failure.wrongCall("-i and --from-command both name the input. Leave out one.");
        }
    }

    public static InputSpec of(List<String> names) {
        return new InputSpec(names, null, RowRange.ALL, FormatSpec.RECOGNISED, null, null);
    }
}
