package io.jdwload.bench;

import io.jdwload.sandbox.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Command lines for psql.
final class Psql {
    private Psql() {}

    static List<String> run(String... statements) {
        return Stream.concat(
                        Stream.of("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"),
                        Stream.of(statements).map(statement -> "--command=" + statement))
                .toList();
    }

    static List<String> copy(String table, Shape shape, Path file) {
        return run(copyFrom(table, shape, file));
    }

    static String copyFrom(String table, Shape shape, Path file) {
        return "\\copy %s FROM %s (%s)".formatted(table, Sql.literal(file.toString()), shape.copyOptions());
    }

    static String copyTo(String query, Path file) {
        return "\\copy (%s) TO %s (DELIMITER '|')".formatted(query, Sql.literal(file.toString()));
    }
}
