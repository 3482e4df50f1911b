package io.jdwload.sources.store;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// A regular file as it was when the load found it.
///
/// @param identity the file system's own key, by which a replaced file is noticed
public record DiskFile(
        Path path,
        long sizeBytes,
        FileTime modified,
        @Nullable Object identity) implements Store {
    private static final int SAMPLES = 16;
    private static final int SAMPLE_BYTES = 4 << 10;

    /// Each thread keeps a direct buffer the size of its largest read.
    private static final int LARGEST_READ_BYTES = 1 << 20;

    public DiskFile(Path path, BasicFileAttributes attributes) {
        this(path, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public String key() {
        return path.toAbsolutePath().normalize().toString();
    }

    @Override
    public InputStream open(long offset) throws IOException {
        return new FilterInputStream(
                Channels.newInputStream(FileChannel.open(path).position(offset))) {
            @Override
            public int read(byte[] into, int at, int length) throws IOException {
                return in.read(into, at, Math.min(length, LARGEST_READ_BYTES));
            }
        };
    }

    @Override
    public boolean isWhole() {
        return true;
    }

    /// The size, the time, and a checksum of blocks from end to end, which in a small file is all of it.
    @Override
    public String fingerprint() throws IOException {
        CRC32C checksum = new CRC32C();
        ByteBuffer block = ByteBuffer.allocate(SAMPLE_BYTES);
        try (FileChannel channel = FileChannel.open(path)) {
            long stride = Math.max(SAMPLE_BYTES, sizeBytes / SAMPLES);
            for (long offset = 0; offset < sizeBytes; offset += stride) {
                channel.read(block.clear(), offset);
                checksum.update(block.flip());
            }
        }
        return sizeBytes + " " + modified + " " + checksum.getValue();
    }

    @Override
    public void checkUnchanged() {
        try {
            if (!equals(new DiskFile(path, Files.readAttributes(path, BasicFileAttributes.class)))) {
                throw changed();
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
