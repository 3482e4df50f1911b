package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.text.Encoding;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The names that `-e` takes, and the byte order marks that files start with.
public final class Charsets {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern WIDE = Pattern.compile("(?i)(?:x-)?utf[-_]?(16|32)[-_]?(be|le)?(?:-bom)?");

    /// The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
    private static final List<Charset> MARKED = List.of(UTF_8, UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE);

    private Charsets() {}

    /// One of dwloader's names or the JDK's. UTF-16 and UTF-32 are little-endian unless they say otherwise.
    public static Charset named(String name) {
        Matcher wide = WIDE.matcher(name);
        if (wide.matches()) {
            return Charset.forName("UTF-" + wide.group(1) + requireNonNullElse(wide.group(2), "LE"));
        }
        Charset charset = Charset.forName(name, null);
        if (charset == null) {
            throw Failure.wrongCall(
                    "-e " + name
                            + " is no encoding. Some are UTF8, UTF16, UTF16BE, ASCII, windows-1252, ISO-8859-1, Shift_JIS and GBK.");
        }
        if (WIDE.matcher(charset.name()).matches()) {
            return named(charset.name());
        }
        if (!Encoding.isReadable(charset)) {
            throw Failure.wrongCall(
                    "-e " + name
                            + " cannot be read in parallel, because its records do not stand alone. Convert the file to UTF-8, as with iconv.");
        }
        return charset;
    }

    /// The charset of a file that starts with `top`. Its mark settles the byte order, and must agree with the rest.
    static Charset of(String file, byte[] top, Charset given) {
        Charset marked = MARKED.stream()
                .filter(charset -> markLength(top, charset) > 0)
                .findFirst()
                .orElse(given);
        int unitBytes = Encoding.of(marked).unitBytes();
        if (marked.equals(given)
                || (unitBytes > 1 && unitBytes == Encoding.of(given).unitBytes())) {
            return marked;
        }
        throw Failure.wrongCall(
                "%s starts with the byte order mark of %s. Load it with -e %s.".formatted(file, marked, marked));
    }

    /// How many bytes at the start of `top` are a byte order mark.
    static int markLength(byte[] top, Charset charset) {
        byte[] mark = BYTE_ORDER_MARK.getBytes(charset);
        boolean marked = charset.newEncoder().canEncode(BYTE_ORDER_MARK)
                && Arrays.equals(mark, 0, mark.length, top, 0, Math.min(top.length, mark.length));
        return marked ? mark.length : 0;
    }
}
