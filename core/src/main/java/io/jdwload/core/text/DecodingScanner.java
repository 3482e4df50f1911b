package io.jdwload.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/// Walks text in any charset, and shows each record in UTF-8. For one thread.
///
/// Records are found in the undecoded bytes and decoded one by one, so bad bytes spoil only their own record.
public final class DecodingScanner {
    /// What [#firstBadByte] is when there is none.
    public static final int NONE = -1;

    private static final int MOST_UTF_8_BYTES_PER_CHAR = 3;

    private final boolean utf8;
    private final boolean extendsAscii;
    private final boolean escapesGiveBytes;
    private final RecordScanner text;
    private final RecordScanner undecoded;
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private CharBuffer characters = CharBuffer.allocate(0);
    private ByteBuffer decoded = ByteBuffer.allocate(0);
    private boolean ascii;
    private boolean decodes;
    private int firstBadByte = NONE;

    /// @param keptFields how many fields of a record can be looked at; any more are only counted
    public DecodingScanner(Dialect dialect, int keptFields) {
        utf8 = dialect.charset().equals(UTF_8);
        extendsAscii = Encoding.of(dialect.charset()).extendsAscii();
        escapesGiveBytes = dialect.escape().style() == Escape.Style.COPY;
        text = new RecordScanner(dialect.withCharset(UTF_8), keptFields);
        undecoded = utf8 ? text : new RecordScanner(dialect, 0);
        decoder = dialect.charset().newDecoder();
    }

    /// Stands before the record that begins at `start`.
    public void reset(byte[] source, int start, int end) {
        bytes = ByteBuffer.wrap(source);
        ascii = extendsAscii && Ascii.isPlain(source, start, end);
        decodes = !utf8 && !ascii;
        firstBadByte = NONE;
        source().reset(source, start, end);
    }

    /// Lets go of the text, and of buffers that one long record may have made large.
    public void release() {
        text.release();
        undecoded.release();
        bytes = ByteBuffer.allocate(0);
        characters = CharBuffer.allocate(0);
        decoded = bytes;
    }

    /// Moves to the next record, unless the text is used up.
    public boolean next() {
        return decodes ? decodeNext() : text.next();
    }

    /// The record's place in the source.
    public RecordScanner source() {
        return decodes ? undecoded : text;
    }

    /// The record and its fields in UTF-8, which is not yet checked if the source is UTF-8 too.
    public RecordScanner text() {
        return text;
    }

    /// Whether the record's values are known to be ASCII without NUL.
    public boolean isAscii() {
        return ascii && !(escapesGiveBytes && text.fields().anyEscaped());
    }

    /// The offset in the record at which decoding failed, or [#NONE]. [#text] then has `?` for what is bad.
    public int firstBadByte() {
        return firstBadByte;
    }

    private boolean decodeNext() {
        if (!undecoded.next()) {
            return false;
        }
        int start = undecoded.recordStart();
        int end = undecoded.recordEnd();
        firstBadByte = NONE;
        ascii = extendsAscii && Ascii.isPlain(bytes.array(), start, end);
        if (ascii) {
            text.reset(bytes.array(), start, end);
            return text.next();
        }
        reserve(end - start);
        decode(bytes.limit(end).position(start));
        boolean encoded =
                encoder.reset().encode(characters.flip(), decoded.clear(), true).isUnderflow();
        text.reset(decoded.array(), 0, decoded.position());
        // A few decoders let half of a surrogate pair through, or have two spellings of one delimiter.
        boolean whole = text.next() && text.recordEnd() == decoded.position();
        if (firstBadByte == NONE && !(encoded && whole)) {
            firstBadByte = 0;
        }
        return true;
    }

    private void decode(ByteBuffer record) {
        int start = record.position();
        CoderResult result = decoder.reset().decode(record, characters.clear(), true);
        while (result.isError()) {
            firstBadByte = firstBadByte == NONE ? record.position() - start : firstBadByte;
            result = decoder.decode(record.position(record.position() + result.length()), characters.put('?'), true);
        }
        decoder.flush(characters);
    }

    private void reserve(int recordBytes) {
        int most = (int) Math.ceil(decoder.maxCharsPerByte()) * recordBytes;
        if (most > characters.capacity()) {
            characters = CharBuffer.allocate(most);
            decoded = ByteBuffer.allocate(most * MOST_UTF_8_BYTES_PER_CHAR);
        }
    }
}
