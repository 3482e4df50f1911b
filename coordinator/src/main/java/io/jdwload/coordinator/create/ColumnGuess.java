package io.jdwload.coordinator.create;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jdwload.core.convert.FieldRules;
import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.value.InvalidValue;
import io.jdwload.core.value.Spelling;
import io.jdwload.core.value.ValueEncoder;
import io.jdwload.core.value.ValueRules;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/// The types that all the values seen of one column could have. For one thread.
final class ColumnGuess {
    private final List<Candidate> candidates = new ArrayList<>();
    private final ByteText text = new ByteText();
    private final RowBuffer scratch;
    private boolean empty = true;

    private record Candidate(GuessedType type, Matcher shape, ValueEncoder encoder) {}

    ColumnGuess(String name, FieldRules fieldRules, ValueRules valueRules, RowBuffer scratch) {
        this.scratch = scratch;
        Spelling spelling = fieldRules.spellingOf(name);
        for (GuessedType type : GuessedType.values()) {
            candidates.add(new Candidate(
                    type, type.shape(spelling).matcher(""), fieldRules.encoderOf(type.column(name), valueRules)));
        }
    }

    /// An empty field says nothing, being NULL in any type but text.
    void see(byte[] bytes, int start, int end) {
        if (start == end) {
            return;
        }
        empty = false;
        text.bytes = bytes;
        text.start = start;
        text.length = end - start;
        for (int index = candidates.size() - 1; index >= 0; index--) {
            Candidate candidate = candidates.get(index);
            if (!candidate.shape.reset(text).matches() || !converts(candidate.encoder, bytes, start, end)) {
                candidates.remove(index);
            }
        }
    }

    /// Takes in what another thread saw of the same column.
    void merge(ColumnGuess other) {
        empty &= other.empty;
        candidates.removeIf(candidate -> !other.types().contains(candidate.type));
    }

    boolean isEmpty() {
        return empty;
    }

    /// Best first. With no values to go by, it is all of them.
    List<GuessedType> types() {
        return candidates.stream().map(Candidate::type).toList();
    }

    private boolean converts(ValueEncoder encoder, byte[] bytes, int start, int end) {
        try {
            encoder.encode(bytes, start, end, scratch);
            scratch.abandonRow();
            return true;
        } catch (InvalidValue _) {
            return false;
        }
    }

    /// Shows bytes to a [Matcher] as characters, without copying them.
    private static final class ByteText implements CharSequence {
        private byte[] bytes = {};
        private int start;
        private int length;

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            return (char) (bytes[start + index] & 0xff);
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return toString().substring(from, to);
        }

        @Override
        public String toString() {
            return new String(bytes, start, length, ISO_8859_1);
        }
    }
}
