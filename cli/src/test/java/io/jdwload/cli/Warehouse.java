package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.testkit.ShardedDatabase;
import io.jdwload.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A fresh control database whose table `t` is plain or spread over two shards, with a directory for input and rejects.
final class Warehouse implements AutoCloseable {
    enum Kind {
        PLAIN,
        SHARDED
    }

    private final ShardedDatabase sharded;
    private final TestDatabase control;
    private final Path directory;

    Warehouse(Kind kind, Path directory) {
        this.sharded = kind == Kind.SHARDED ? ShardedDatabase.create(2) : null;
        this.control = sharded == null ? TestDatabase.create() : sharded.control();
        this.directory = directory;
    }

    /// Creates `t`, hashed on `key` if it is sharded. `ddl` runs wherever its rows are stored.
    Warehouse table(String columns, String key, String... ddl) {
        if (sharded == null) {
            control.execute("CREATE TABLE t (" + columns + ")");
            control.execute(ddl);
        } else {
            sharded.createHashTable("t", columns, key, ddl);
        }
        return this;
    }

    /// Creates `t (id int PRIMARY KEY, v text)`.
    Warehouse keyedTable() {
        return table("id int, v text", "id", "ALTER TABLE t ADD PRIMARY KEY (id)");
    }

    TestDatabase control() {
        return control;
    }

    ShardedDatabase sharding() {
        return sharded;
    }

    /// The databases that store the rows of `t`.
    List<TestDatabase> stores() {
        return sharded == null ? List.of(control) : sharded.shards();
    }

    List<TestDatabase> databases() {
        return Stream.concat(Stream.of(control), stores().stream()).distinct().toList();
    }

    Path file(String name, String content) {
        try {
            return Files.writeString(directory.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Loads `content` into `t`, with rejects going to [#bad].
    Run load(String content, String... flags) {
        return load(file("input.csv", content), flags);
    }

    Run load(Path input, String... flags) {
        return run(loadArguments(input, flags));
    }

    String[] loadArguments(Path input, String... flags) {
        return Stream.concat(Stream.of("-i", input.toString(), "-T", "t", "-R", bad().toString()), Stream.of(flags))
                .toArray(String[]::new);
    }

    Run run(String... arguments) {
        return Run.of(control.environment(), arguments);
    }

    Path bad() {
        return directory.resolve("t.bad");
    }

    /// Each line of the reasons file as `line CODE`.
    List<String> reasons() throws IOException {
        return Files.readAllLines(directory.resolve("t.bad.reason")).stream()
                .map(line -> line.split("\t"))
                .map(fields -> fields[1] + " " + fields[3])
                .toList();
    }

    /// The rows of `t` as the control server gives them, in order, each like `(1,a)`.
    List<String> rows() {
        return control.column("SELECT t::text AS line FROM t ORDER BY t");
    }

    /// Checks that no load has left a prepared transaction, a staging table, a batch or a journal.
    void assertTidy() throws IOException {
        for (TestDatabase database : databases()) {
            assertThat(database.column("SELECT gid FROM pg_prepared_xacts WHERE database = current_database()"))
                    .isEmpty();
            assertThat(database.column("SELECT tablename::text FROM pg_tables WHERE schemaname = 'jdwload'"))
                    .containsExactlyInAnyOrder("version", "load", "fence", "batch", "crash_witness");
            assertThat(database.number(
                            "SELECT (SELECT count(*) FROM jdwload.batch) + (SELECT count(*) FROM jdwload.fence)"))
                    .isZero();
        }
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).noneMatch(Files::isDirectory);
        }
    }

    /// The records `from,vfrom` up to and not including `to`.
    static String records(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> id + ",v" + id + "\n").collect(Collectors.joining());
    }

    @Override
    public void close() {
        if (sharded == null) {
            control.close();
        } else {
            sharded.close();
        }
    }
}
