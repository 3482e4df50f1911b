package io.jdwload.sources;

import static io.jdwload.sources.Inputs.join;
import static io.jdwload.sources.Inputs.pack;
import static io.jdwload.sources.Inputs.records;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Bookmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchivesTest {
    @TempDir
    Path directory;

    private String read(byte[] archive) throws IOException {
        return Inputs.text(Inputs.files(Files.write(directory.resolve("any.csv"), archive)));
    }

    private void assertFails(byte[] archive, String what) {
        assertThatThrownBy(() -> read(archive), what)
                .isInstanceOf(Failure.class)
                .hasMessageContaining("any.csv cannot be unpacked");
    }

    @ParameterizedTest
    @EnumSource
    void everyMemberIsReadWhereverARecordIsCut(Compression kind) throws IOException {
        assertThat(read(join(join(pack(kind, "1,a\n2"), pack(kind, "")), pack(kind, ",b\n"))))
                .isEqualTo("1,a\n2,b\n");
        assertThat(read(pack(kind, ""))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anArchiveCutAnywhereButBetweenMembersFails(Compression kind) throws IOException {
        byte[] first = pack(kind, "1,a\n");
        byte[] whole = join(first, pack(kind, "2,b\n"));
        for (int length = 4; length < whole.length; length++) {
            if (length != first.length) {
                assertFails(Arrays.copyOf(whole, length), "cut to " + length);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFlippedBitFailsOrChangesNothing(Compression kind) throws IOException {
        byte[] whole = join(pack(kind, records(0, 3)), pack(kind, records(3, 6)));
        for (int offset = 4; offset < whole.length; offset++) {
            byte[] damaged = whole.clone();
            damaged[offset] ^= (byte) (1 << offset % 8);
            try {
                assertThat(read(damaged)).as("damaged at %d", offset).isEqualTo(records(0, 6));
            } catch (Failure failure) {
                assertThat(failure).as("damaged at %d", offset).hasMessageContaining("cannot be unpacked");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void trailingGarbageFails(Compression kind) throws IOException {
        for (String garbage : List.of("\n", "\0\0", "3,c\n", records(0, 5))) {
            assertFails(join(pack(kind, records(0, 2_000)), garbage.getBytes(UTF_8)), garbage);
        }
    }

    @Test
    void aTarInsideOrAnotherKindOfArchiveIsRefusedWithItsCure() throws IOException {
        byte[] tar = pack(Compression.GZIP, "a.csv" + "\0".repeat(252) + "ustar  \0" + "\0".repeat(247) + "1,a\n");
        for (byte[] archive :
                List.of(tar, "BZh91AY&SY".getBytes(UTF_8), HexFormat.of().parseHex("fd377a585a00"))) {
            assertThatThrownBy(() -> read(archive)).hasMessageContaining("--from-command");
        }
    }

    @Test
    void zstdMayStartWithASkippableFrame() throws IOException {
        byte[] skippable = HexFormat.of().parseHex("502a4d18" + "02000000" + "abcd");
        assertThat(read(join(skippable, pack(Compression.ZSTD, "1,a\n")))).isEqualTo("1,a\n");
    }

    @ParameterizedTest
    @EnumSource
    void readingCarriesOnFromAnOffsetInTheTextAndProgressCountsStoredBytes(Compression kind) throws IOException {
        Path file = Files.write(directory.resolve("a"), pack(kind, records(0, 5_000)));
        Input input = Inputs.recognise(Inputs.files(file));
        Bookmark middle = new Bookmark(3_000L * Inputs.RECORD_BYTES, 3_001);

        assertThat(Inputs.text(input.read(middle, 1_000, _ -> Long.MAX_VALUE))).isEqualTo(records(3_000, 5_000));
        assertThat(input.storedBytesBefore(middle.position()))
                .isBetween(Files.size(file) / 2, Files.size(file) * 2 / 3);
    }
}
