package io.jdwload.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Walks the members of a line's JSON object. A value is a range of bytes as it was written, so no number is rounded
/// and nothing is built. For one thread.
public final class JsonMembers {
    private static final int MOST_REMEMBERED_KEYS = 4096;
    private static final int USUAL_LINE_BYTES = 64 << 10;

    private final ToIntFunction<String> indexOfName;
    private final JsonValidator validator = new JsonValidator(false);
    private final Cursor text = new Cursor();
    private final Lookup<Key> keys = new Lookup<>();

    /// Stands for the place before a line's first key.
    private final Key opening = new Key("", -1, new byte[0]);

    /// A copy, so that strings can be unescaped where they are.
    private byte[] line = {};

    private Key key = opening;
    private int valueStart;
    private int valueEnd;
    private boolean escaped;
    private boolean sound;

    private static final class Key {
        final String name;
        final int index;

        /// With its quotes.
        final byte[] spelling;

        /// The key that followed this one last time, as it most likely will again.
        @Nullable
        Key successor;

        Key(String name, int index, byte[] spelling) {
            this.name = name;
            this.index = index;
            this.spelling = spelling;
        }
    }

    /// @param indexOfName is asked about each key when it is first met, and seldom again
    public JsonMembers(ToIntFunction<String> indexOfName) {
        this.indexOfName = indexOfName;
    }

    /// Stands before the first member.
    public void open(byte[] source, int start, int end) {
        int capacity = Math.max(end - start, USUAL_LINE_BYTES);
        if (line.length != capacity) {
            line = new byte[capacity];
        }
        System.arraycopy(source, start, line, 0, end - start);
        text.over(line, 0, end - start);
        key = opening;
        sound = false;
    }

    /// Moves to the next member, unless the object ends or is malformed.
    public boolean next() {
        if (key == opening && !skip('{')) {
            return false;
        }
        if (key == opening || !skip(',')) {
            if (skip('}')) {
                text.skipLayout();
                sound = text.atEnd();
                return false;
            }
            if (key != opening) {
                return false;
            }
        }
        return readKey() && skip(':') && readValue();
    }

    /// Whether the line was one whole object, once there is no next member.
    public boolean isSound() {
        return sound;
    }

    /// How many bytes have been understood.
    public int position() {
        return text.position();
    }

    public String name() {
        return key.name;
    }

    public int index() {
        return key.index;
    }

    /// Holds all the values of this line.
    public byte[] bytes() {
        return line;
    }

    public int valueStart() {
        return valueStart;
    }

    public int valueEnd() {
        return valueEnd;
    }

    public boolean isNull() {
        return line[valueStart] == 'n';
    }

    public boolean isString() {
        return line[valueStart] == '"';
    }

    /// Whether the value is `null` or `""`.
    public boolean isVoid() {
        return isNull() || (isString() && valueEnd - valueStart == 2);
    }

    /// Turns a string value into its characters. Returns false if no text can hold them: a NUL, or half a surrogate
    /// pair.
    public boolean unquote() {
        valueStart++;
        valueEnd = escaped ? JsonEscapes.undo(line, valueStart, valueEnd - 1) : valueEnd - 1;
        return valueEnd >= 0;
    }

    private boolean skip(char expected) {
        if (text.skip(expected)) {
            return true;
        }
        text.skipLayout();
        return text.skip(expected);
    }

    private boolean readKey() {
        text.skipLayout();
        Key expected = key.successor;
        if (expected != null && isAhead(expected.spelling)) {
            text.advance(expected.spelling.length);
            key = expected;
            return true;
        }
        if (text.peek() != '"' || !readValue()) {
            return false;
        }
        Key known = keys.get(line, valueStart, valueEnd);
        Key found = known != null ? known : learnKey();
        key.successor = found;
        key = found;
        return true;
    }

    private boolean isAhead(byte[] spelling) {
        int start = text.position();
        return spelling.length <= text.remaining()
                && Arrays.equals(spelling, 0, spelling.length, line, start, start + spelling.length);
    }

    private Key learnKey() {
        if (keys.size() == MOST_REMEMBERED_KEYS) {
            keys.clear();
            opening.successor = null;
        }
        byte[] spelling = Arrays.copyOfRange(line, valueStart, valueEnd);
        String written = new String(spelling, UTF_8);
        String name = unquote() ? new String(line, valueStart, valueEnd - valueStart, UTF_8) : written;
        Key learnt = new Key(name, indexOfName.applyAsInt(name), spelling);
        keys.put(written, learnt);
        return learnt;
    }

    private boolean readValue() {
        text.skipLayout();
        valueStart = text.position();
        valueEnd = text.peek() == '"' ? endOfPlainString() : -1;
        escaped = valueEnd < 0;
        if (valueEnd < 0) {
            valueEnd = validator.endOfValue(line, valueStart, text.end());
        }
        text.advance(Math.max(valueEnd - valueStart, 0));
        return valueEnd >= 0;
    }

    /// Anything unusual gives -1, and leaves the verdict to the validator.
    private int endOfPlainString() {
        for (int position = valueStart + 1, end = text.end(); position < end; position++) {
            int next = line[position] & 0xFF;
            if (next == '"') {
                return position + 1;
            }
            if (next == '\\' || next < ' ') {
                break;
            }
        }
        return -1;
    }
}
