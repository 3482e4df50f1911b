package io.jdwload.sources;

import static io.jdwload.sources.Inputs.records;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.input.Position;
import io.jdwload.sources.format.FormatSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ManyFilesTest {
    @TempDir
    Path directory;

    private Path file(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private List<String> found(String pattern) {
        return InputFiles.find(InputSpec.of(List.of(directory + "/" + pattern))).paths().stream()
                .map(path -> directory.relativize(path).toString())
                .toList();
    }

    @Test
    void wildcardsMatchInEveryPartInNameOrder() throws IOException {
        for (String name : List.of(
                "b/x/2.csv",
                "b/x/1.csv",
                "a-1/x/1.csv",
                "a/x/3.csv",
                "a/x/3.csv.bad",
                "a/y/4.csv",
                ".c/x/5.csv",
                "d")) {
            file(name, "");
        }
        assertThat(found("*/x/*")).containsExactly("a/x/3.csv", "a-1/x/1.csv", "b/x/1.csv", "b/x/2.csv");
        assertThat(found("*/?/1.csv")).containsExactly("a-1/x/1.csv", "b/x/1.csv");
        assertThat(found("a/*/")).containsExactly("a/x/3.csv", "a/y/4.csv");
        assertThatThrownBy(() -> found("*/z/*")).hasMessageContaining("No file matches");
    }

    @Test
    void filesOfEveryKindAndSizeComeInInputOrder() throws IOException {
        Random random = new Random(1);
        int next = 0;
        for (int index = 1_000; index < 1_300; index++) {
            int from = next;
            next += random.nextInt(index % 50 == 0 ? 30_000 : 20);
            String text = "id,v\n" + records(from, next);
            byte[] stored = index % 3 == 2 ? text.getBytes(UTF_8) : Inputs.pack(Compression.values()[index % 3], text);
            Files.write(directory.resolve("part" + index), stored);
        }
        assertThat(Inputs.text(Inputs.files(directory))).isEqualTo(records(0, next));
    }

    @Test
    void longRecordsInSeveralFilesTakeTurns() throws IOException {
        String text = records(0, 3) + "1," + "x".repeat(3 << 20) + "\n";
        assertThat(Inputs.text(Inputs.files(file("a", text), file("b", text), file("c", text))))
                .isEqualTo(text.repeat(3));
    }

    @Test
    void theFirstFaultInInputOrderIsTheOneReported() throws IOException {
        String unclosed = "1,\"a\n2,b\n";
        InputFiles files =
                Inputs.files(file("a", records(0, 50_000) + unclosed), file("b", records(0, 200) + unclosed));
        assertThatThrownBy(() -> Inputs.text(files)).hasMessageContaining("a:50001: a quote opens");
    }

    @Test
    void aChangeIsNoticedInTheFilesThatAreAskedAbout() throws IOException {
        Input input = Inputs.recognise(Inputs.files(file("a", "1,a\n"), file("b", "2,b\n")));
        file("b", "2,b\n3,c\n");
        assertThatCode(() -> input.checkUnchanged(0, 4)).doesNotThrowAnyException();
        assertThatThrownBy(() -> input.checkUnchanged(4, Position.of(1, 0))).hasMessageContaining("b changed");
    }

    @Test
    void aRangeCountsDataRecordsOfEachFileAtEveryChunkSizeAndAfterEveryPause() throws IOException {
        file("a", "id,v\n1,a\n\n2,\"b\nb\"\n3,c\n\n4,d\n5,e\n");
        file("b", "6,f\n");
        file("c", "7,g\n8,h\n9,i");
        InputSpec spec = new InputSpec(
                List.of(directory.toString()), null, new RowRange(2, 3), FormatSpec.RECOGNISED, null, null);
        String wanted = "2,\"b\nb\"\n3,c\n8,h\n9,i";
        for (int size = 1; size < 40; size++) {
            try (ChunkReader reader = Inputs.recognise(InputFiles.find(spec)).read(size)) {
                int passed = 0;
                for (Cut cut = reader.next(); cut != null; cut = reader.next()) {
                    assertThat(passed > 0 || cut.chunk().start().line() == 4).isTrue();
                    passed += cut.chunk().length();
                    Input resumed = Inputs.recognise(InputFiles.find(spec));
                    assertThat(Inputs.text(resumed.read(cut.end(), 41 - size, _ -> Long.MAX_VALUE)))
                            .isEqualTo(wanted.substring(passed));
                    assertThat(resumed.skippedRecords()).isEqualTo(5);
                }
                assertThat(passed).isEqualTo(wanted.length());
            }
        }
    }
}
