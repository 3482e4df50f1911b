package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A map that is searched with a range of bytes, without allocating. For one thread at a time.
final class Lookup<V> {
    private final Map<Key, V> entries = new HashMap<>();
    private final Key probe = new Key();

    void put(String name, V value) {
        byte[] bytes = name.getBytes(UTF_8);
        entries.put(new Key().of(bytes, 0, bytes.length), value);
    }

    @Nullable
    V get(byte[] source, int start, int end) {
        return entries.get(probe.of(source, start, end));
    }

    /// Looks up all that remains of `text`.
    @Nullable
    V get(Cursor text) {
        return get(text.bytes(), text.position(), text.end());
    }

    int size() {
        return entries.size();
    }

    void clear() {
        entries.clear();
    }

    private static final class Key {
        private byte[] bytes = {};
        private int start;
        private int end;

        Key of(byte[] bytes, int start, int end) {
            this.bytes = bytes;
            this.start = start;
            this.end = end;
            return this;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(bytes, start, end, key.bytes, key.start, key.end);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int position = start; position < end; position++) {
                hash = 31 * hash + bytes[position];
            }
            return hash;
        }
    }
}
