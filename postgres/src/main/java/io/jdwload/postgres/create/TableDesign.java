package io.jdwload.postgres.create;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.table.TableName;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A table that is to be made.
///
/// @param primaryKey its columns' names, or none
/// @param distributionColumn the column whose hash picks a row's shard; null for a plain table
public record TableDesign(
        TableName name,
        List<Definition> columns,
        List<String> primaryKey,
        @Nullable String distributionColumn) {

    /// @param type as SQL
    public record Definition(String name, String type) {}

    /// The table that stores rows: the plain one, or a shard's.
    String storingTable() {
        return create(
                primaryKey.isEmpty()
                        ? Stream.empty()
                        : Stream.of(primaryKey.stream()
                                .map(TableName::quote)
                                .collect(Collectors.joining(", ", "PRIMARY KEY (", ")"))));
    }

    /// A table with foreign partitions can have no key of its own.
    String partitionedTable() {
        return create(Stream.empty()) + " PARTITION BY HASH (" + TableName.quote(requireNonNull(distributionColumn))
                + ")";
    }

    private String create(Stream<String> constraints) {
        Stream<String> definitions = columns.stream()
                .map(column -> TableName.quote(column.name()) + " " + column.type()
                        + (primaryKey.contains(column.name()) ? " NOT NULL" : ""));
        return Stream.concat(definitions, constraints)
                .collect(Collectors.joining(",\n    ", "CREATE TABLE " + name.quoted() + " (\n    ", "\n)"));
    }
}
