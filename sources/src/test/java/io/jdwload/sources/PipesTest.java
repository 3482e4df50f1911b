package io.jdwload.sources;

import static io.jdwload.sources.Inputs.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.input.Origin;
import io.jdwload.sources.format.FormatSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class PipesTest {
    /// More than a spool keeps in memory.
    private static final String LARGE = records(0, 70_000);

    @TempDir
    Path directory;

    private InputFiles command(String command, long spoolLimitBytes) {
        return InputFiles.find(
                new InputSpec(List.of(), command, RowRange.ALL, FormatSpec.RECOGNISED, directory, spoolLimitBytes));
    }

    private InputFiles piped(String text, long spoolLimitBytes) throws IOException {
        return command("cat '" + Files.writeString(directory.resolve("sent"), text) + "'", spoolLimitBytes);
    }

    private Path namedPipe(String name) throws IOException, InterruptedException {
        Path pipe = directory.resolve(name);
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        return pipe;
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MAX_VALUE, 4_000_000})
    void aPipeIsReadAgainFromASpoolThatHasNoName(long limitBytes) throws IOException {
        try (InputFiles files = piped(LARGE, limitBytes)) {
            Input input = Inputs.recognise(files);
            assertThat(Inputs.text(input.read(100_000))).isEqualTo(LARGE);
            assertThat(Inputs.text(input.read(77_777))).isEqualTo(LARGE);
            assertThat(input.sizeBytes()).isEqualTo(LARGE.length());
            assertThat(directory.toFile().list()).containsExactly("sent");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1_000_000})
    void pastTheLimitReadingGoesOnAndOnlyAReplayFails(long limitBytes) throws IOException {
        try (InputFiles files = piped(LARGE, limitBytes)) {
            Input input = Inputs.recognise(files);
            assertThat(input.isSmallerThan(Long.MAX_VALUE)).isFalse();
            assertThat(Inputs.text(input.read(100_000))).isEqualTo(LARGE);

            assertThatThrownBy(() -> Inputs.text(input.read(100_000))).hasMessageContaining("Raise --spool-limit");
            try (RecordFetcher fetcher = input.fetcher(() -> {})) {
                assertThatThrownBy(() -> fetcher.fetch(new Origin(2_000_000, 1, 100)))
                        .hasMessageContaining("Raise --spool-limit");
            }
        }
    }

    @Test
    void theChecksumCoversBytesThatWereNotKept() throws IOException {
        List<String> checksums = new ArrayList<>();
        for (String text : List.of(LARGE, LARGE, LARGE.replace("1000020000,", "1000020001,"))) {
            try (InputFiles files = piped(text, 0)) {
                checksums.add(Inputs.recognise(files).pipeChecksum(() -> {}));
            }
        }
        assertThat(checksums.getFirst()).isEqualTo(checksums.get(1)).isNotEqualTo(checksums.getLast());
    }

    @ParameterizedTest
    @EnumSource
    void membersThatTrickleThroughAPipeAreAllReadAndACutOneFails(Compression kind) throws Exception {
        byte[] whole = Inputs.join(Inputs.pack(kind, "1,a\n"), Inputs.pack(kind, "2,b\n"));
        assertThat(trickle(whole, "whole")).isEqualTo("1,a\n2,b\n");
        assertThatThrownBy(() -> trickle(Arrays.copyOf(whole, whole.length - 6), "cut"))
                .hasMessageContaining("cannot be unpacked");
    }

    private String trickle(byte[] bytes, String name) throws Exception {
        Path pipe = namedPipe(name);
        try (ExecutorService writer = Executors.newSingleThreadExecutor()) {
            writer.submit(() -> {
                try (OutputStream out = Files.newOutputStream(pipe)) {
                    for (byte each : bytes) {
                        out.write(each);
                        Thread.sleep(2);
                    }
                }
                return null;
            });
            return Inputs.text(Inputs.files(pipe));
        }
    }

    @Test
    void oneWriterMayFillSeveralPipesInAnyOrder() throws Exception {
        Path[] pipes = new Path[6];
        for (int index = 0; index < pipes.length; index++) {
            pipes[index] = namedPipe("pipe" + index);
        }
        try (ExecutorService writer = Executors.newSingleThreadExecutor()) {
            writer.submit(() -> {
                for (int index = pipes.length - 1; index >= 0; index--) {
                    Files.writeString(pipes[index], records(index * 2_000, (index + 1) * 2_000));
                }
                return null;
            });
            assertThat(Inputs.text(Inputs.files(pipes))).isEqualTo(records(0, pipes.length * 2_000));
        }
    }

    @Test
    void aCommandThatFailsAfterClosingItsOutputFailsTheReadingAndIsNotQuoted() {
        assertThatThrownBy(() -> Inputs.text(command("echo 1,secret; exec >&-; sleep 0.1; exit 7", 0)))
                .hasMessageContaining("exited with 7")
                .hasMessageNotContaining("secret");
    }

    @Test
    void closingEndsTheCommandAndItsChildren() throws IOException {
        Path id = directory.resolve("id");
        ProcessHandle grandchild;
        try (InputFiles files = command("sleep 600 & echo $! > '" + id + "'; yes 1,a; wait", 0)) {
            Inputs.recognise(files);
            grandchild = ProcessHandle.of(Long.parseLong(Files.readString(id).strip()))
                    .orElseThrow();
        }
        // An orphan that nobody has reaped yet still counts as alive, but runs no program.
        assertThat(grandchild.info().command()).isEmpty();
    }
}
