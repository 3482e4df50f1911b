package io.jdwload.coordinator.create;

import io.jdwload.coordinator.preflight.Conversions;
import io.jdwload.coordinator.preflight.Preflight;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.core.convert.ChunkConverter;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.route.Routing;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.row.Rows;
import io.jdwload.core.text.Ascii;
import io.jdwload.core.value.ValueRules;
import io.jdwload.sources.Input;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Narrows down the types of an input's columns, from rows in which all of them are text. For one thread.
final class Guesses implements Consumer<Rows> {
    private final ColumnGuess[] columns;
    /// Whether blanks only fill out a field, so that any type but text does without them.
    private final boolean padded;

    private Guesses(Input input, ValueRules rules) {
        Layout layout = input.sources().getFirst().layout();
        padded = layout.format() instanceof RecordFormat.FixedWidth;
        RowBuffer scratch = new RowBuffer(0);
        columns = input.columns().stream()
                .map(column -> new ColumnGuess(column.name(), layout.rules(), rules, scratch))
                .toArray(ColumnGuess[]::new);
    }

    /// Reads the input as a load would, as far as it can be read again, and gives a guess for each of its columns.
    static List<ColumnGuess> from(Preflight preflight, Input asText, ValueRules rules) {
        List<Guesses> threads = new CopyOnWriteArrayList<>();
        Supplier<Consumer<Rows>> inspectors = () -> {
            Guesses guesses = new Guesses(asText, rules);
            threads.add(guesses);
            return guesses;
        };
        Supplier<ChunkConverter> converters =
                () -> new ChunkConverter(asText.columns(), rules, new Routing.Leaf(0), 1, false);
        try (Conversions conversions = new Conversions(preflight, asText, converters, inspectors)) {
            for (var chunk = conversions.next(); chunk.isPresent(); chunk = conversions.next()) {
                if (!asText.isSafelyReplayedTo(chunk.get().end())) {
                    preflight
                            .listener()
                            .notice("The types go by the first %s of the pipe. Raise --spool-limit for more."
                                    .formatted(Plural.of(conversions.records(), "record")));
                    break;
                }
            }
        }
        Guesses all = new Guesses(asText, rules);
        threads.forEach(all::merge);
        return List.of(all.columns);
    }

    @Override
    public void accept(Rows rows) {
        ByteBuffer fields = ByteBuffer.wrap(rows.bytes(), 0, rows.length());
        while (fields.hasRemaining()) {
            for (int column = 0, count = fields.getShort(); column < count; column++) {
                int length = Math.max(0, fields.getInt());
                see(columns[column], rows.bytes(), fields.position(), fields.position() + length);
                fields.position(fields.position() + length);
            }
        }
    }

    private void see(ColumnGuess column, byte[] bytes, int start, int end) {
        int last = padded ? Ascii.endOfNonBlank(bytes, start, end) : end;
        column.see(bytes, padded ? Ascii.startOfNonBlank(bytes, start, last) : start, last);
    }

    private void merge(Guesses other) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].merge(other.columns[column]);
        }
    }
}
