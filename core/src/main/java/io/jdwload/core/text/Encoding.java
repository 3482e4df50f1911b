package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/// What it takes to find punctuation in a charset's bytes without decoding them. It is all learnt from the charset's
/// own decoder.
///
/// The danger is a character that holds a delimiter's byte: `Ċ` is `0A 01` in UTF-16LE, and `ポ` ends in `|` in
/// Shift-JIS.
public final class Encoding {
    private static final Map<Charset, Encoding> KNOWN = new ConcurrentHashMap<>();
    private static final byte SHIFT_OUT = 0x0E;

    /// No charset of single bytes and pairs has a lower second byte, so a stray first one cannot swallow a line end.
    private static final int LOWEST_TRAIL = '0';

    private final Charset charset;
    private final int unitBytes;
    private final boolean extendsAscii;

    /// The bytes that begin a pair whose second byte could be taken for ASCII.
    private final BitSet leads = new BitSet();

    /// EBCDIC has two.
    private final List<Byte> lineFeeds = new ArrayList<>();

    private Encoding(Charset charset) {
        this.charset = charset;
        unitBytes = "\n".getBytes(charset).length;
        byte[] ascii = new byte[128];
        IntStream.range(0, ascii.length).forEach(value -> ascii[value] = (byte) value);
        extendsAscii = new String(ascii, charset).equals(new String(ascii, US_ASCII));
        if (unitBytes == 1 && !charset.equals(UTF_8)) {
            learnBytes();
        }
    }

    public static Encoding of(Charset charset) {
        return KNOWN.computeIfAbsent(charset, Encoding::new);
    }

    /// Whether any record can be decoded on its own: the charset neither shifts between alphabets nor needs a byte
    /// order mark.
    public static boolean isReadable(Charset charset) {
        if (!charset.canEncode() || !charset.newEncoder().canEncode('\n')) {
            return false;
        }
        int unitBytes = "\n".getBytes(charset).length;
        return "\n\n".getBytes(charset).length == 2 * unitBytes
                && (unitBytes > 1 || !new String(new byte[] {SHIFT_OUT}, charset).isEmpty());
    }

    /// Whether `token` can be a delimiter, quote or escape. Outside Unicode, only characters of one byte can be found
    /// without decoding.
    public boolean canPunctuate(String token) {
        return charset.newEncoder().canEncode(token)
                && (unitBytes > 1 || charset.equals(UTF_8) || token.getBytes(charset).length == token.length());
    }

    /// The size of the smallest character.
    public int unitBytes() {
        return unitBytes;
    }

    /// Whether text whose bytes are all ASCII means what it would in ASCII.
    boolean extendsAscii() {
        return extendsAscii;
    }

    /// Whether a character of punctuation is that character wherever its bytes are found.
    boolean isTransparent() {
        return unitBytes == 1 && leads.isEmpty();
    }

    /// Whether this byte is a character of its own wherever it is found.
    boolean standsAlone(byte punctuation) {
        return isTransparent() || (unitBytes == 1 && (punctuation & 0xFF) < LOWEST_TRAIL);
    }

    /// Those of `marks` that start a character, given that one starts at `start`. They have a bit for each byte of
    /// punctuation in the block at `block`.
    long characterStarts(long marks, byte[] bytes, int start, int block) {
        if (unitBytes > 1) {
            return marks & (unitBytes == 2 ? 0x5555_5555_5555_5555L : 0x1111_1111_1111_1111L);
        }
        long starts = marks;
        for (long left = marks; left != 0; left &= left - 1) {
            if (isTrail(bytes, start, block + Long.numberOfTrailingZeros(left))) {
                starts ^= Long.lowestOneBit(left);
            }
        }
        return starts;
    }

    /// Every way to write the tokens, in their order.
    List<byte[]> spellings(List<String> tokens) {
        List<byte[]> spellings = new ArrayList<>();
        for (String token : tokens) {
            spellings.add(token.getBytes(charset));
            if (lineFeeds.size() > 1 && token.endsWith("\n")) {
                for (byte lineFeed : lineFeeds) {
                    byte[] other = token.getBytes(charset);
                    other[other.length - 1] = lineFeed;
                    spellings.add(other);
                }
            }
        }
        return spellings;
    }

    /// A character ends at any byte that cannot lead, and the leads after it pair up.
    private boolean isTrail(byte[] bytes, int start, int position) {
        int first = position;
        while (first > start && leads.get(bytes[first - 1] & 0xFF)) {
            first--;
        }
        return (position - first) % 2 == 1 && !standsAlone(bytes[position]);
    }

    private void learnBytes() {
        CharsetDecoder decoder = charset.newDecoder();
        BitSet unfinished = new BitSet();
        for (int value = 0; value < 256; value++) {
            ByteBuffer alone = ByteBuffer.wrap(new byte[] {(byte) value});
            CharBuffer decoded = CharBuffer.allocate(2);
            unfinished.set(value, decoder.reset().decode(alone, decoded, false).isUnderflow() && alone.hasRemaining());
            if (decoded.get(0) == '\n') {
                lineFeeds.add((byte) value);
            }
        }
        BitSet leading = new BitSet();
        unfinished.stream().filter(lead -> leadsPair(lead, 0xFF)).forEach(leading::set);
        if (leading.stream().anyMatch(lead -> leadsPair(lead, 0x7F))) {
            leads.or(leading);
        }
    }

    private boolean leadsPair(int lead, int highestTrail) {
        return IntStream.rangeClosed(LOWEST_TRAIL, highestTrail)
                .mapToObj(trail -> new String(new byte[] {(byte) lead, (byte) trail}, charset))
                .anyMatch(text -> text.indexOf('\uFFFD') < 0);
    }
}
