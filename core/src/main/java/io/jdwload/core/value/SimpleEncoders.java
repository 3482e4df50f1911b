package io.jdwload.core.value;

import io.jdwload.core.row.RowBuffer;
import io.jdwload.core.text.Utf8;

/// The types whose spellings take a few lines to read. Each method appends a field and returns true, or does neither.
final class SimpleEncoders {
    private static final int UUID_BYTES = 16;

    private SimpleEncoders() {}

    static boolean tryBoolean(Cursor text, RowBuffer target) {
        text.trim();
        boolean isTrue =
                text.restAbbreviates("true") || text.restIs("1") || text.restAbbreviates("yes") || text.restIs("on");
        boolean valid = isTrue
                || text.restAbbreviates("false")
                || text.restIs("0")
                || text.restAbbreviates("no")
                || text.restIs("off")
                || text.restIs("of");
        if (valid) {
            target.putBoolean(isTrue);
        }
        return valid;
    }

    /// Thirty-two hexadecimal digits, perhaps in braces, where a hyphen may follow any four.
    static boolean tryUuid(Cursor text, RowBuffer target) {
        int at = target.openField(UUID_BYTES);
        boolean braced = text.skip('{');
        for (int i = 0; i < UUID_BYTES; i++) {
            if (i > 0 && i % 2 == 0) {
                text.skip('-');
            }
            int value = text.readHexByte();
            if (value < 0) {
                return false;
            }
            target.bytes()[at++] = (byte) value;
        }
        if ((braced && !text.skip('}')) || !text.atEnd()) {
            return false;
        }
        target.closeField(at);
        return true;
    }

    /// `\x` and pairs of hexadecimal digits, or else text in which `\\` and `\ooo` stand for bytes.
    ///
    /// @param alwaysHex whether the digits need no `\x`
    static boolean tryBytea(Cursor text, boolean alwaysHex, RowBuffer target) {
        boolean prefixed = text.peek() == '\\' && text.peek(1) == 'x';
        boolean hex = prefixed || alwaysHex;
        if (hex) {
            text.advance(prefixed ? 2 : 0);
            text.skipLayout();
        } else if (!Utf8.isValid(text.bytes(), text.position(), text.end())) {
            return false;
        }
        int at = target.openField(hex ? text.remaining() / 2 : text.remaining());
        while (!text.atEnd()) {
            int value = hex ? text.readHexByte() : readEscapedByte(text);
            if (value < 0) {
                return false;
            }
            target.bytes()[at++] = (byte) value;
            if (hex) {
                text.skipLayout();
            }
        }
        target.closeField(at);
        return true;
    }

    private static int readEscapedByte(Cursor text) {
        int c = text.next();
        if (c != '\\' || text.skip('\\')) {
            return c;
        }
        // One -1 makes the whole negative.
        return Cursor.digitValue(text.next(), 4) << 6
                | Cursor.digitValue(text.next(), 8) << 3
                | Cursor.digitValue(text.next(), 8);
    }
}
