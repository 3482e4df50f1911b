package io.jdwload.coordinator.create;

import io.jdwload.coordinator.plan.Blueprint;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.plan.Writing;
import io.jdwload.coordinator.preflight.Preflight;
import io.jdwload.core.Failure;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.TableName;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.create.TableDesign;
import io.jdwload.sources.Input;
import io.jdwload.sources.InputFiles;
import io.jdwload.sources.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Draws up a table from the header and the values of an input.
final class Designer {
    private final Preflight preflight;
    private final LoadPlan plan;
    private final Blueprint blueprint;
    private final InputFiles files;
    private final ValueRules rules;

    Designer(Preflight preflight, Blueprint blueprint, InputFiles files) {
        this.preflight = preflight;
        this.plan = preflight.plan();
        this.blueprint = blueprint;
        this.files = files;
        rules = Survey.rulesFor(plan, List.of(GuessedType.TIMESTAMPTZ.column("")), preflight.servers());
    }

    Design design(TableName name) {
        Outline outline = Outline.of(files, plan.reading(), preflight.cancellation()::check);
        Input asText =
                recognise(outline, outline.names().stream().map(Column::ofText).toList());
        List<Column> texts = asText.columns();
        List<String> key = namesIn(texts, blueprint.primaryKey(), "The key column");
        String distributionColumn = distributionColumn(texts, key);

        List<ColumnGuess> guesses = Guesses.from(preflight, asText, rules);
        asText.obstacleToReplay().ifPresent(obstacle -> {
            throw Failure.failed(obstacle);
        });
        List<Column> columns = new ArrayList<>();
        List<TableDesign.Definition> definitions = new ArrayList<>();
        for (int index = 0; index < texts.size(); index++) {
            String column = texts.get(index).name();
            boolean keyed = key.contains(column);
            boolean afterTrailingDelimiter =
                    outline.mayBeNoColumn(column) && guesses.get(index).isEmpty();
            if (!afterTrailingDelimiter || keyed || column.equals(distributionColumn)) {
                Optional<GuessedType> type = typeOf(guesses.get(index), keyed);
                columns.add(new Column(
                        column,
                        type.map(known -> known.column(column))
                                .orElse(texts.get(index))
                                .type(),
                        keyed));
                definitions.add(new TableDesign.Definition(
                        column, type.map(GuessedType::sql).orElse("text")));
            }
        }
        return new Design(
                new TableDesign(name, definitions, key, distributionColumn),
                recognise(outline, columns),
                rules,
                distributionColumn == null ? new Routing.Leaf(0) : byHashOf(columns, distributionColumn));
    }

    /// Numbers would make one key of `1.1` and `1.10`.
    private static Optional<GuessedType> typeOf(ColumnGuess guess, boolean keyed) {
        return guess.types().stream()
                .filter(type -> !guess.isEmpty() && !(keyed && type == GuessedType.NUMERIC))
                .findFirst();
    }

    private @Nullable String distributionColumn(List<Column> columns, List<String> key) {
        if (blueprint.distributionColumn() == null) {
            return null;
        }
        String column = namesIn(columns, List.of(blueprint.distributionColumn()), "The distribution column")
                .getFirst();
        if (!key.isEmpty() && !key.contains(column)) {
            throw Writing.keyLacks(column);
        }
        return column;
    }

    private Routing byHashOf(List<Column> columns, String column) {
        int shards = blueprint.shards().size();
        return new Routing.ByHash(
                Writing.indexes(List.of(column), columns, "The distribution column"),
                IntStream.range(0, shards)
                        .mapToObj(shard -> new Routing.HashPartition(shards, shard, new Routing.Leaf(shard)))
                        .toList());
    }

    /// The load will recognise the input afresh, as will every later one, and must see in it what the outline saw.
    private Input recognise(Outline outline, List<Column> columns) {
        Input input = Input.recognise(files, plan.reading(), columns, rules, preflight.cancellation()::check);
        outline.checkSameAs(input);
        return input;
    }

    private static List<String> namesIn(List<Column> columns, List<String> wanted, String role) {
        return Writing.indexes(wanted, columns, role).stream()
                .map(index -> columns.get(index).name())
                .toList();
    }
}
