package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.convert.Provenance;
import io.jdwload.core.convert.RecordFormat;
import io.jdwload.core.text.Dialect;
import io.jdwload.core.text.Encoding;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// dwloader's ways to write a delimiter on a command line, and how messages show one.
public final class Notation {
    private static final Pattern HEX = Pattern.compile("(?i)(0x([0-9a-f]{2})+)+");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([trn\\\\\"'])");

    private Notation() {}

    /// Reads `0x0d0x0a`, `\r\n`, `'~|~'` and plain characters. Bytes are the file's own, except that a file of UTF-16
    /// has its delimiters given in UTF-8, as dwloader has them.
    public static String decode(String written, String flag, Charset file) {
        boolean enclosed = written.length() > 2 && written.startsWith("'") && written.endsWith("'");
        String text = enclosed ? written.substring(1, written.length() - 1) : written;
        if (text.equals("''")) {
            return "";
        }
        if (HEX.matcher(text).matches()) {
            Charset charset = Encoding.of(file).unitBytes() == 1 ? file : UTF_8;
            try {
                return charset.newDecoder()
                        .decode(ByteBuffer.wrap(HexFormat.of().parseHex(text.replaceAll("(?i)0x", ""))))
                        .toString();
            } catch (CharacterCodingException _) {
                throw Failure.wrongCall(flag + " " + written + " is not " + charset
                        + ". Give the bytes of a whole character, or check -e.");
            }
        }
        return ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }

    /// Such as `delimiter '|', no quoting`.
    static String describe(Layout layout) {
        Dialect dialect = layout.dialect();
        String escape = dialect.escape().character();
        String format = switch (layout.format()) {
            case RecordFormat.Delimited delimited ->
                (delimited.trailingDelimiter() ? "trailing delimiter " : "delimiter ")
                        + show(dialect.fieldDelimiter())
                        + (dialect.hasQuote() ? ", quote " + show(dialect.quote()) : ", no quoting")
                        + (escape.isEmpty() ? "" : ", escape " + show(escape));
            case RecordFormat.FixedWidth _ -> "fixed width";
            case RecordFormat.JsonLines json ->
                json.provenance().title()
                        + (json.provenance() == Provenance.JSON
                                ? ""
                                : " (any rejects are written as JSON Lines, which load with the same flags)");
        };
        return (dialect.charset().equals(UTF_8) ? "" : dialect.charset() + ", ") + format;
    }

    /// A delimiter for a message.
    static String show(String delimiter) {
        return "'" + delimiter.replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n") + "'";
    }
}
