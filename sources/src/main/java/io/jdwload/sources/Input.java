package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Position;
import io.jdwload.core.table.Column;
import io.jdwload.core.value.ValueRules;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/// A load's sources, and the columns that they fill.
public final class Input {
    private final List<Column> columns;
    private final List<Source> sources;
    private final int maxRecordBytes;
    private final long[] bytesBeforeSource;

    private Input(List<Column> columns, List<Source> sources, int maxRecordBytes) {
        this.columns = columns;
        this.sources = sources;
        this.maxRecordBytes = maxRecordBytes;
        bytesBeforeSource = new long[sources.size() + 1];
        for (int index = 0; index < sources.size(); index++) {
            bytesBeforeSource[index + 1] =
                    bytesBeforeSource[index] + sources.get(index).file().sizeBytes();
        }
    }

    /// Looks at the top of each file to see how it fits the table.
    public static Input recognise(InputFiles files, ReadOptions options, List<Column> tableColumns, ValueRules rules) {
        Recogniser recogniser = new Recogniser(options, new ColumnMatcher(tableColumns, rules));
        List<Recogniser.Found> found =
                files.files().stream().map(recogniser::recognise).toList();
        List<Recogniser.Found> withData =
                found.stream().filter(Recogniser.Found::hasData).toList();
        Recogniser.Found first = withData.isEmpty() ? found.getFirst() : withData.getFirst();
        for (Recogniser.Found other : withData) {
            if (!other.columns().equals(first.columns())) {
                throw Failure.wrongCall("%s and %s fill different columns. Load them one at a time."
                        .formatted(first.source().name(), other.source().name()));
            }
        }
        // A file with no records says nothing about the columns, but its layout must still fit them.
        List<Source> sources = found.stream()
                .map(each -> each.hasData()
                        ? each.source()
                        : each.source().withLayout(first.source().layout()))
                .toList();
        return new Input(first.columns(), sources, options.maxRecordBytes());
    }

    /// The loaded columns, in the table's order.
    public List<Column> columns() {
        return columns;
    }

    /// Indexed as in [Position].
    public List<Source> sources() {
        return sources;
    }

    public long sizeBytes() {
        return bytesBeforeSource[sources.size()];
    }

    public long bytesBefore(long position) {
        return bytesBeforeSource[Position.source(position)] + Position.offset(position);
    }

    /// Differs if any file has been changed.
    public String fingerprint() {
        String all = sources.stream().map(source -> source.file().fingerprint()).collect(Collectors.joining("\n"));
        return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
    }

    /// Fails if any file has been changed or replaced since it was found.
    public void checkUnchanged() {
        sources.forEach(source -> source.file().checkUnchanged());
    }

    /// Reads from [Bookmark#START], or from where any earlier chunk ended.
    public ChunkReader read(Bookmark from, int chunkSizeBytes) {
        return new ChunkReader(sources, from, chunkSizeBytes, maxRecordBytes);
    }
}
