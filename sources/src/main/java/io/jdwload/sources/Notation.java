package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// dwloader's ways to write a delimiter on a command line.
final class Notation {
    private static final Pattern HEX = Pattern.compile("(?i)(0x[0-9a-f]{2})+");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([trn\\\\\"'])");

    private Notation() {}

    /// Reads `0x0d0x0a`, `\r\n`, `'~|~'` and plain characters.
    static String decode(String written, String flag) {
        boolean enclosed = written.length() > 2 && written.startsWith("'") && written.endsWith("'");
        String text = enclosed ? written.substring(1, written.length() - 1) : written;
        if (text.equals("''")) {
            return "";
        }
        if (HEX.matcher(text).matches()) {
            try {
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(HexFormat.of().parseHex(text.replaceAll("(?i)0x", ""))))
                        .toString();
            } catch (CharacterCodingException _) {
                throw Failure.wrongCall(flag + " " + written + " is not UTF-8. Give the bytes of a whole character.");
            }
        }
        return ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }

    /// A delimiter for a message.
    static String show(String delimiter) {
        return "'" + delimiter.replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n") + "'";
    }
}
