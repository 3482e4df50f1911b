package io.jdwload.cli;

import static io.jdwload.cli.Reader.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest {
    @TempDir
    Path directory;

    private Reader t;

    @BeforeEach
    void describeTable() {
        t = new Reader(directory, "id int4, v text");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Shift_JIS,    Shift_JIS,    ポ表
            GBK,          GBK,          亅
            Big5,         Big5,         功會
            EUC-JP,       EUC-JP,       丂ポ
            Utf16,        UTF-16LE,     Ċ😀ਊĀ
            utf16be,      UTF-16BE,     Āਊ😀Ċ
            UTF-32,       UTF-32LE,     Ċ😀
            latin1,       ISO-8859-1,   café
            windows-1252, windows-1252, €
            IBM037,       IBM037,       é
            ascii,        US-ASCII,     a
            """)
    void aCharacterThatHoldsTheByteOfADelimiterIsOneCharacter(String name, Charset charset, String text) {
        String bad = text + "|x\r\n";
        String file = "v|id\r\n?|1\r\n\"?\n?\"|2\n".replace("?", text) + bad + text + "|3";

        Reader.Result result = t.read(file.getBytes(charset), "-e", name, "--escape", "\\");

        result.gives("1," + text, "2," + text + "\\n" + text, "3," + text).rejecting("5 INVALID_VALUE");
        assertThat(result.bad()).isEqualTo(new String(bad.getBytes(charset), ISO_8859_1));
    }

    @Test
    void badBytesCostOnlyTheirOwnRecordAndNameTheFlag() {
        t.read(bytes("1,café\n2,b\n")).gives("2,b").saying("-e");
        t.read(bytes("1,café\n2,b\n"), "-e", "ASCII").gives("2,b").saying("not valid US-ASCII at byte 6; check -e");
        t.read(bytes("1|\u0083\n2|\u0081\u0081|\n3|c\n"), "-e", "Shift_JIS")
                .gives("3,c")
                .rejecting("1 INVALID_ENCODING", "2 FIELD_COUNT");
        t.read(bytes("1\0,\0\0Ø\n\0002\0,\0b\0\n\0003"), "-e", "UTF16")
                .gives("2,b")
                .rejecting("1 INVALID_ENCODING", "3 INVALID_ENCODING");
    }

    @Test
    void aByteOrderMarkSettlesTheByteOrderOfEachFile() {
        List<Path> files =
                List.of(t.file("a", "\uFEFF1,a\n".getBytes(UTF_16LE)), t.file("b", "\uFEFF2,b\n".getBytes(UTF_16BE)));

        t.read(files, "-e", "UTF16").givesOnly("1,a", "2,b");
    }

    @Test
    void aByteOrderMarkOfAnotherEncodingStopsTheLoad() {
        assertThatThrownBy(() -> t.read("\uFEFF1,a\n".getBytes(UTF_16LE))).hasMessageContaining("-e UTF-16LE");
        t.stops("-e UTF-8", "\uFEFF1,a\n", "-e", "latin1");
    }

    @Test
    void hexadecimalDelimitersAreTheFilesBytesButInUtf16() {
        t.read(bytes("1þa\n"), "-e", "latin1", "-t", "0xfe").givesOnly("1,a");
        t.read("1|a\r\n".getBytes(UTF_16LE), "-e", "UTF16", "-t", "0x7c", "-r", "0x0d0x0a")
                .givesOnly("1,a");
    }

    @Test
    void bothLineFeedsOfEbcdicEndARecord() {
        t.read(HexFormat.of().parseHex("f16b8125f26b8215f36b830d25"), "-e", "IBM037")
                .givesOnly("1,a", "2,b", "3,c");
    }

    @Test
    void whatCannotBeSplitIsRefusedBeforeAnythingIsRead() {
        t.stops("is no encoding", "", "-e", "klingon!");
        t.stops("iconv", "", "-e", "ISO-2022-JP");
        t.stops("cannot be a delimiter", "", "-e", "Shift_JIS", "-t", "、");
    }
}
