package io.jdwload.bench;

import static io.jdwload.bench.Lineitem.TABLE;

import io.jdwload.sandbox.Database;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/// jdwload, the baselines and the peers. All find the control server in the `PG*` variables.
final class Loaders {
    static final String LAUNCHER = Path.of(System.getProperty("jdwload.root", "."), "jdwload")
            .toAbsolutePath()
            .toString();

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    static final Loader PSQL_COPY = new Loader(
            "one psql \\copy",
            "psql",
            (testbed, input) ->
                    List.of(Psql.copy(TABLE, input.shape(), testbed.files().whole(input))));

    /// One `\copy` per core, from a file that was cut beforehand.
    static final Loader SPLIT_COPY = new Loader(
            "split COPY",
            "psql",
            (testbed, input) -> testbed.files().parts(input, CORES).stream()
                    .map(part -> Psql.copy(TABLE, input.shape(), part))
                    .toList());

    static final Loader COPY_THROUGH_CONTROL = PSQL_COPY.named("COPY through the control server");

    /// One `\copy` straight into each shard, from files that were routed beforehand.
    static final Loader ROUTED_COPY = new Loader("routed split COPY", "psql", Testbed::copyToEachShard);

    static final Loader PSQL_UPSERT = single(
            "psql, temporary table, ON CONFLICT",
            "psql",
            (_, file) -> Psql.run(
                    "CREATE TEMPORARY TABLE incoming (LIKE " + TABLE + ")",
                    Psql.copyFrom("incoming", Shape.LINEITEM, file),
                    Lineitem.upsertFrom("incoming")));

    static final List<Loader> PEERS = List.of(
            peer(
                    "timescaledb-parallel-copy",
                    (server, file) -> List.of(
                            "--connection=" + server + "?sslmode=disable",
                            "--table=" + TABLE,
                            "--file=" + file,
                            "--split=|",
                            "--workers=" + CORES)),
            peer(
                    "pgloader",
                    (server, file) -> List.of(
                            "--type=csv",
                            "--root-dir=./",
                            "--with=fields terminated by '|'",
                            "--with=keep unquoted blanks",
                            file.toString(),
                            server + "?tablename=" + TABLE)),
            // It sends a file only from its standard input; given a path, the server's user would have to read it.
            single("pg_bulkload", "pg_bulkload", (testbed, file) -> {
                testbed.sandbox().control().execute("CREATE EXTENSION IF NOT EXISTS pg_bulkload");
                String script = "exec pg_bulkload -i stdin -O \"$1\" -o TYPE=CSV -o 'DELIMITER=|' <\"$2\"";
                return List.of("sh", "-c", script, "sh", TABLE, file.toString());
            }));

    private Loaders() {}

    /// The whole command, with the worker code inside it.
    static Loader jdwload(String flags) {
        return single("jdwload", LAUNCHER, (_, file) -> jdwloadCommand(file, flags));
    }

    /// The same, with the rows stored in some other way.
    static Loader jdwload(String flags, Function<DataFiles, List<String>> packaging) {
        return new Loader(
                "jdwload", LAUNCHER, (testbed, _) -> List.of(jdwloadCommand(packaging.apply(testbed.files()), flags)));
    }

    /// The whole command, through worker processes that are already running.
    static Loader jdwloadWithWorkers(String flags) {
        return single(
                "jdwload with workers",
                LAUNCHER,
                (testbed, file) -> jdwloadCommand(file, flags + " --insecure --workers " + testbed.workerAddresses()));
    }

    private static List<String> jdwloadCommand(Path file, String flags) {
        return jdwloadCommand(List.of("-i", file.toString()), flags);
    }

    private static List<String> jdwloadCommand(List<String> input, String flags) {
        return Stream.of(List.of(LAUNCHER, "-T", TABLE), input, List.of(flags.split(" ")))
                .flatMap(List::stream)
                .toList();
    }

    /// `arguments` gets the control server's URI, which has no password, and the input file.
    private static Loader peer(String program, BiFunction<String, Path, List<String>> arguments) {
        return single(program, program, (testbed, file) -> {
            Database control = testbed.sandbox().control();
            String uri = "postgresql://%s@%s/%s"
                    .formatted(control.user(), control.server().address(), control.name());
            return Stream.concat(Stream.of(program), arguments.apply(uri, file).stream())
                    .toList();
        });
    }

    private static Loader single(String name, String program, BiFunction<Testbed, Path, List<String>> command) {
        return new Loader(
                name,
                program,
                (testbed, input) ->
                        List.of(command.apply(testbed, testbed.files().whole(input))));
    }
}
