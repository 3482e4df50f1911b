package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Layout;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Position;
import io.jdwload.core.table.Column;
import io.jdwload.core.value.ValueRules;
import io.jdwload.sources.store.Pipe;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A load's sources, and the columns that they fill.
public final class Input {
    /// About how much text a byte of an archive holds.
    private static final int TYPICAL_PACKING = 4;

    private static final int MOST_THREADS = 4;
    private static final int MOST_DESCRIPTIONS = 3;

    private final InputFiles files;
    private final List<Column> columns;
    private final List<Source> sources;
    private final int maxRecordBytes;
    private final String fingerprint;
    private final AtomicLongArray skippedRecords;

    private Input(
            InputFiles files, List<Column> columns, List<Source> sources, int maxRecordBytes, String fingerprint) {
        this.files = files;
        this.columns = columns;
        this.sources = sources;
        this.maxRecordBytes = maxRecordBytes;
        this.fingerprint = fingerprint;
        skippedRecords = new AtomicLongArray(sources.size());
    }

    /// Looks at the top of each file to see how it fits the table.
    ///
    /// @param watch is run every so often meanwhile, and may throw: a pipe can stay silent for ever
    public static Input recognise(
            InputFiles files, ReadOptions options, List<Column> tableColumns, ValueRules rules, Runnable watch) {
        // Whoever writes to several pipes may open them in any order.
        files.pipes().forEach(Pipe::start);
        ThreadLocal<Recogniser> recogniser =
                ThreadLocal.withInitial(() -> new Recogniser(options, tableColumns, rules));
        try (Errands errands = new Errands(Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS), watch)) {
            List<Recogniser.Found> found = KeyedRecogniser.appliesTo(files.files(), errands)
                    ? new KeyedRecogniser(files.formats(), options, tableColumns, rules)
                            .recognise(files.files(), errands)
                    : errands.map(files.files(), file -> recogniser.get().recognise(file));
            String fingerprints = String.join("\n", errands.map(files.files(), InputFile::fingerprint))
                    + files.formats().fingerprint();
            return of(
                    files,
                    found,
                    options,
                    UUID.nameUUIDFromBytes(fingerprints.getBytes(UTF_8)).toString());
        }
    }

    private static Input of(InputFiles files, List<Recogniser.Found> found, ReadOptions options, String fingerprint) {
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
        return new Input(files, first.columns(), sources, options.maxRecordBytes(), fingerprint);
    }

    /// The loaded columns, in the table's order.
    public List<Column> columns() {
        return columns;
    }

    /// Indexed as in [Position].
    public List<Source> sources() {
        return sources;
    }

    /// How the sources are read, for a report.
    public String description() {
        return firstDistinct(Source::description);
    }

    /// Which field fills which column, such as `1 id, 2 (skipped), 3 name`.
    public String mapping() {
        return firstDistinct(source -> {
            List<Integer> filled = source.layout().columnOfField();
            return IntStream.range(0, filled.size())
                    .mapToObj(field -> (field + 1) + " "
                            + (filled.get(field) == Layout.SKIPPED
                                    ? "(skipped)"
                                    : columns.get(filled.get(field)).name()))
                    .collect(Collectors.joining(", "));
        });
    }

    private String firstDistinct(Function<Source, String> text) {
        return sources.stream().map(text).distinct().limit(MOST_DESCRIPTIONS).collect(Collectors.joining("; "));
    }

    /// A place beyond all sources.
    public Bookmark end() {
        return new Bookmark(Position.of(sources.size(), 0), 1);
    }

    public boolean isPiped() {
        return files.isPiped();
    }

    /// The bytes as they are stored, or as pipes have sent them so far.
    public long sizeBytes() {
        return storedBytesBefore(end().position());
    }

    /// Whether [#sizeBytes] is final.
    public boolean isSizeKnown() {
        return files.openPipes().isEmpty();
    }

    /// Whether the text is surely, or by all signs, shorter than this.
    public boolean isSmallerThan(long bytes) {
        return isSizeKnown()
                && files.files().stream()
                                .mapToLong(file ->
                                        file.store().sizeBytes() * (file.isStoredAsItIs() ? 1 : TYPICAL_PACKING))
                                .sum()
                        < bytes;
    }

    /// About how much of [#sizeBytes] lies before a position.
    public long storedBytesBefore(long position) {
        int source = Position.source(position);
        long whole = files.files().stream()
                .limit(source)
                .mapToLong(file -> file.store().sizeBytes())
                .sum();
        return source == sources.size()
                ? whole
                : whole + files.files().get(source).storedBytesBefore(Position.offset(position));
    }

    /// Differs if any file has been changed, or any pipe starts differently.
    public String fingerprint() {
        return fingerprint;
    }

    /// Differs if the pipes sent any other byte. It waits for their end, running `watch` every so often.
    public String pipeChecksum(Runnable watch) {
        try (Errands errands = new Errands(files.pipes().size(), watch)) {
            return String.join(" ", errands.map(files.pipes(), Pipe::checksum));
        }
    }

    /// Whether reading on from a position still leaves ample room to read the input again from its start.
    public boolean isSafelyReplayedTo(long position) {
        return (isSizeKnown() && obstacleToReplay().isEmpty())
                || storedBytesBefore(position) < files.space().limitBytes() / 2;
    }

    /// Why some pipe cannot be read from its start any more, and the cure; empty if all can.
    public Optional<String> obstacleToReplay() {
        return files.pipes().stream()
                .flatMap(pipe -> pipe.obstacleToReplay().stream())
                .findFirst();
    }

    /// Fails if any file from the one position to the other has been changed or replaced since it was found.
    public void checkUnchanged(long fromPosition, long toPosition) {
        files.files().stream()
                .limit(Position.source(toPosition) + 1L)
                .skip(Position.source(fromPosition))
                .forEach(file -> file.store().checkUnchanged());
    }

    /// How many records lay outside the [RowRange] in the sources that have been read to their end.
    public long skippedRecords() {
        return IntStream.range(0, sources.size()).mapToLong(skippedRecords::get).sum();
    }

    /// Reads from [Bookmark#START], or from where any earlier chunk ended.
    ///
    /// @param edgeAfter gives the next place after a position that no chunk may cross: the end of an earlier chunk,
    ///     or the largest long. Several threads ask it.
    public ChunkReader read(Bookmark from, int chunkSizeBytes, LongUnaryOperator edgeAfter) {
        return new ChunkReader(this, from, chunkSizeBytes, edgeAfter);
    }

    /// Reads everything.
    public ChunkReader read(int chunkSizeBytes) {
        return read(Bookmark.START, chunkSizeBytes, _ -> Long.MAX_VALUE);
    }

    /// @param watch is run often during a long search, and may throw
    public RecordFetcher fetcher(Runnable watch) {
        return new RecordFetcher(sources, files.space(), watch);
    }

    RowRange rows() {
        return files.rows();
    }

    int maxRecordBytes() {
        return maxRecordBytes;
    }

    void noteSkipped(int source, long records) {
        skippedRecords.set(source, records);
    }
}
