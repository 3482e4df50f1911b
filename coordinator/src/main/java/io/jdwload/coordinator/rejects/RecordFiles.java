package io.jdwload.coordinator.rejects;

import io.jdwload.core.input.Position;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/// Writes input records back out byte for byte, under their sources' header lines, in one file for each layout.
public final class RecordFiles implements Closeable {
    private final List<SourceForm> sources;
    private final IntFunction<Path> fileNumbered;
    private final Map<Integer, Output> byLayout = new HashMap<>();

    /// `fileNumbered` names the files, counting from 1; none of them may exist.
    public RecordFiles(List<SourceForm> sources, IntFunction<Path> fileNumbered) {
        this.sources = sources;
        this.fileNumbered = fileNumbered;
    }

    /// `file` itself for the first layout, then `file.2`, `file.3` and so on.
    public static Path numbered(Path file, int number) {
        return number == 1 ? file : file.resolveSibling(file.getFileName() + "." + number);
    }

    public void write(long position, byte[] record) throws IOException {
        SourceForm source = sources.get(Position.source(position));
        Output output = byLayout.get(source.layout());
        if (output == null) {
            Path file = fileNumbered.apply(byLayout.size() + 1);
            output = new Output(new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)));
            byLayout.put(source.layout(), output);
            output.stream.write(source.preamble());
        }
        // Only a source's last record can lack its terminator.
        if (output.unterminated) {
            output.stream.write(source.terminators().getFirst());
        }
        output.stream.write(record);
        output.unterminated = !source.isTerminated(record);
    }

    public int fileCount() {
        return byLayout.size();
    }

    @Override
    public void close() throws IOException {
        for (Output output : byLayout.values()) {
            output.stream.close();
        }
    }

    private static final class Output {
        private final OutputStream stream;
        private boolean unterminated;

        Output(OutputStream stream) {
            this.stream = stream;
        }
    }
}
