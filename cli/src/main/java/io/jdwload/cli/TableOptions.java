package io.jdwload.cli;

import io.jdwload.coordinator.plan.Mode;
import io.jdwload.coordinator.plan.Writing;
import io.jdwload.core.Failure;
import io.jdwload.postgres.catalog.TableReference;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Which table to write, and how.
final class TableOptions {
    private static final long DEFAULT_BATCH_ROWS = 1 << 20;

    @Option(
            names = {"-T", "--table"},
            paramLabel = "TABLE",
            description = "[[DATABASE.]SCHEMA.]TABLE on the control server.")
    private @Nullable String table;

    @Option(
            names = {"-M", "--mode"},
            paramLabel = "MODE",
            description = {
                "append (default): add the rows, all or none.",
                "fastappend: add them in batches; the same command again resumes.",
                "reload: replace the contents, all or none.",
                "upsert: merge on a key, all or none."
            })
    private Mode mode = Mode.APPEND;

    @Option(
            names = {"-m", "--independent"},
            description = "Let each distribution commit on its own, resumably. fastappend implies it.")
    private boolean independent;

    @Option(
            names = {"-b", "--batch-rows"},
            paramLabel = "ROWS",
            description =
                    "Rows that a distribution takes between the commits of a fastappend. Default: ${DEFAULT-VALUE}.")
    private long batchRows = DEFAULT_BATCH_ROWS;

    @Option(
            names = {"-K", "--key"},
            paramLabel = "COLUMNS",
            description = "The upsert's key, or a new table's, as a,b. Default: the primary key.")
    private String keyColumns = "";

    @Option(
            names = "--update-columns",
            paramLabel = "COLUMNS",
            description = "What an upsert sets in existing rows. Default: every loaded column.")
    private String updateColumns = "";

    @Option(names = "--skip-existing", description = "An upsert leaves existing rows alone.")
    private boolean skipExisting;

    @Option(names = "--drop-duplicates", description = "Drop and count rows identical to an earlier one in the input.")
    private boolean dropDuplicates;

    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {"-d", "--staging-database"},
            paramLabel = "NAME",
            description = "Accepted and ignored: staging is always in the table's own database.")
    private @Nullable String stagingDatabase;

    TableReference table() {
        if (table == null) {
            throw Failure.wrongCall("Name the table to load with -T. See jdwload --help.");
        }
        return TableReference.parse(table);
    }

    List<String> key() {
        return names(keyColumns);
    }

    /// @param creating whether the key may be meant only for a new table
    Writing writing(boolean creating) {
        List<String> mergeKey = creating && mode != Mode.UPSERT ? List.of() : key();
        return new Writing(mode, independent, batchRows, mergeKey, names(updateColumns), skipExisting, dropDuplicates);
    }

    /// dwloader writes a list with spaces in single quotes, which Windows leaves in the argument.
    private static List<String> names(String list) {
        return Stream.of(list.replaceAll("^'(.*)'$", "$1").split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
