package io.jdwload.core.value;

import java.util.BitSet;

/// Checks valid UTF-8 against the grammar of `json`, or the stricter one of `jsonb`, without building anything.
final class JsonValidator {
    /// The server parses by recursion, and with its default stack fails the whole COPY not far beyond this.
    static final int DEEPEST_NESTING = 10_000;

    private final boolean binary;
    private final Cursor text = new Cursor();
    private final Cursor number = new Cursor();
    private final Decimal decimal = new Decimal();
    /// For each open container, whether it is an object.
    private final BitSet objects = new BitSet();

    private int depth;

    /// @param binary whether this is `jsonb`, which stores strings as `text` and numbers as `numeric`
    JsonValidator(boolean binary) {
        this.binary = binary;
    }

    boolean isValid(byte[] source, int start, int end) {
        return endOfValue(source, start, end) >= 0 && isAllRead();
    }

    private boolean isAllRead() {
        text.skipLayout();
        return text.atEnd();
    }

    /// Where the value that comes first ends, or -1 if it is not one.
    int endOfValue(byte[] source, int start, int end) {
        text.over(source, start, end);
        depth = 0;
        while (skipToEndOfFirstLeaf()) {
            while (depth > 0 && skipClosing()) {
                depth--;
            }
            if (depth == 0) {
                return text.position();
            }
            if (!text.skip(',') || (objects.get(depth) && !skipKey())) {
                return -1;
            }
        }
        return -1;
    }

    private boolean skipClosing() {
        text.skipLayout();
        return text.skip(objects.get(depth) ? '}' : ']');
    }

    /// Whether the latest value was refused for its depth.
    boolean wasTooDeep() {
        return depth > DEEPEST_NESTING;
    }

    /// Enters containers until it has passed a scalar or an empty container.
    private boolean skipToEndOfFirstLeaf() {
        while (true) {
            text.skipLayout();
            boolean object = text.skip('{');
            if (!object && !text.skip('[')) {
                return skipScalar();
            }
            text.skipLayout();
            if (text.skip(object ? '}' : ']')) {
                return true;
            }
            objects.set(++depth, object);
            if (wasTooDeep() || (object && !skipKey())) {
                return false;
            }
        }
    }

    private boolean skipKey() {
        text.skipLayout();
        if (!skipString()) {
            return false;
        }
        text.skipLayout();
        return text.skip(':');
    }

    private boolean skipScalar() {
        return switch (text.peek()) {
            case '"' -> skipString();
            case 't' -> skipWord("true");
            case 'f' -> skipWord("false");
            case 'n' -> skipWord("null");
            default -> skipNumber();
        };
    }

    private boolean skipWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!text.skip(word.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean skipNumber() {
        text.skip('-');
        int start = text.position();
        if ((!text.skip('0') && text.skipDigits() == 0) || (text.skip('.') && text.skipDigits() == 0)) {
            return false;
        }
        if (text.skip('e') || text.skip('E')) {
            text.skipSign();
            if (text.skipDigits() == 0) {
                return false;
            }
        }
        return !binary || (decimal.read(number.over(text.bytes(), start, text.position())) && decimal.isStorable());
    }

    private boolean skipString() {
        if (!text.skip('"')) {
            return false;
        }
        for (int c = text.next(); c != '"'; c = text.next()) {
            if (c < ' ' || (c == '\\' && !skipEscape())) {
                return false;
            }
        }
        return true;
    }

    private boolean skipEscape() {
        if (!text.skip('u')) {
            return "\"\\/bfnrt".indexOf(text.next()) >= 0;
        }
        int unit = readCodeUnit();
        if (unit < 0 || !binary) {
            return unit >= 0;
        }
        if (Character.isHighSurrogate((char) unit)) {
            int low = skipWord("\\u") ? readCodeUnit() : -1;
            return low >= 0 && Character.isLowSurrogate((char) low);
        }
        return unit != 0 && !Character.isLowSurrogate((char) unit);
    }

    /// Negative unless four hexadecimal digits follow.
    private int readCodeUnit() {
        return text.readHexByte() << Byte.SIZE | text.readHexByte();
    }
}
