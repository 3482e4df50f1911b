package io.jdwload.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jdwload.core.Failure;
import io.jdwload.core.convert.Provenance;
import io.jdwload.core.table.ColumnType.Kind;
import io.jdwload.sources.format.Format;
import io.jdwload.sources.format.FormatSpec;
import io.jdwload.sources.format.ParquetRecords;
import io.jdwload.sources.format.StylesheetOutputs;
import io.jdwload.sources.format.XmlRecords;
import io.jdwload.sources.store.DiskFile;
import io.jdwload.sources.store.SpoolSpace;
import io.jdwload.sources.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Chooses the [Decoding] of each of a load's inputs. A format's library is loaded only when a file needs it.
final class Formats implements AutoCloseable {
    private static final int TOP_BYTES = 64;

    private final FormatSpec spec;
    private final @Nullable StylesheetOutputs outputs;
    private volatile Function<String, Optional<Kind>> kindOf = _ -> Optional.of(Kind.TEXT);

    Formats(FormatSpec spec, SpoolSpace space) {
        this.spec = spec;
        outputs = spec.stylesheet() == null ? null : new StylesheetOutputs(spec.stylesheet(), space);
    }

    FormatSpec spec() {
        return spec;
    }

    /// Says what type each name's values are bound for; one with none is left out. Parquet's text depends on it.
    void aimAt(Function<String, Optional<Kind>> types) {
        kindOf = types;
    }

    Decoding decodingOf(Store store) throws IOException {
        List<Transformation> unpacking;
        try (InputStream stored = store.open(0)) {
            unpacking = List.copyOf(Compression.of(stored).stream().toList());
        }
        if (spec.format() == Format.TEXT) {
            return new Decoding(unpacking, null, false);
        }
        String top = topOf(store, unpacking);
        for (Provenance provenance : Provenance.values()) {
            if (top.startsWith(provenance.heading().strip())) {
                return new Decoding(unpacking, provenance, false);
            }
        }
        return switch (spec.format() != null ? spec.format() : Format.of(store.name(), top)) {
            case TEXT -> new Decoding(unpacking, null, false);
            case JSONL -> new Decoding(unpacking, Provenance.JSON, false);
            case XML -> xml(store, unpacking, top);
            case PARQUET -> parquet(store, unpacking);
        };
    }

    private static String topOf(Store store, List<Transformation> unpacking) throws IOException {
        InputStream stored = store.open(0);
        try (InputStream top =
                unpacking.isEmpty() ? stored : new TransformedStream(store.name(), unpacking.getFirst(), stored)) {
            return new String(top.readNBytes(TOP_BYTES), ISO_8859_1);
        }
    }

    private Decoding xml(Store store, List<Transformation> unpacking, String top) {
        if (outputs != null) {
            boolean rejectsOfOutput = store.name().endsWith(".bad") && !top.startsWith("<");
            return new Decoding(rejectsOfOutput ? unpacking : then(unpacking, outputs.of(store.key())), null, false);
        }
        if (spec.recordName() == null) {
            throw Failure.wrongCall(store.name()
                    + " is XML. Name the element that is a record with --record, or give a stylesheet with --xslt.");
        }
        return new Decoding(then(unpacking, new XmlRecords(spec.recordName())), Provenance.XML, true);
    }

    private Decoding parquet(Store store, List<Transformation> unpacking) {
        if (!(store instanceof DiskFile file) || !unpacking.isEmpty()) {
            throw Failure.wrongCall(
                    store.name()
                            + " is Parquet, which is read from its end, and so not from a pipe or an archive. Save it as a plain file.");
        }
        return new Decoding(
                List.of(new ParquetRecords(file.path(), name -> kindOf.apply(name))), Provenance.PARQUET, true);
    }

    private static List<Transformation> then(List<Transformation> steps, Transformation last) {
        return Stream.concat(steps.stream(), Stream.of(last)).toList();
    }

    /// What the files' own fingerprints cannot show: a stylesheet that has given other text.
    String fingerprint() {
        return outputs == null ? "" : outputs.fingerprint();
    }

    @Override
    public void close() {
        if (outputs != null) {
            outputs.close();
        }
    }
}
