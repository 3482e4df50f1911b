package io.jdwload.sources;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Position;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// A file as it was when the load found it.
///
/// @param identity the file system's own key, by which a replaced file is noticed
record InputFile(
        Path path,
        long sizeBytes,
        FileTime modified,
        @Nullable Object identity) {
    private static final int SAMPLES = 16;
    private static final int SAMPLE_BYTES = 4 << 10;

    static InputFile at(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw Failure.wrongCall(path + " is a pipe or a device. Save its contents to a file, and load that.");
        }
        if (attributes.size() > Position.MAX_SOURCE_BYTES) {
            throw Failure.wrongCall(path + " is larger than 16 TiB. Split it into several files.");
        }
        if (!Files.isReadable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return new InputFile(path, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
    }

    InputStream open(long offset) throws IOException {
        return Channels.newInputStream(FileChannel.open(path).position(offset));
    }

    /// The size, the time, and a checksum of blocks from end to end, which in a small file is all of it.
    String fingerprint() {
        CRC32C checksum = new CRC32C();
        ByteBuffer block = ByteBuffer.allocate(SAMPLE_BYTES);
        try (FileChannel channel = FileChannel.open(path)) {
            long stride = Math.max(SAMPLE_BYTES, sizeBytes / SAMPLES);
            for (long offset = 0; offset < sizeBytes; offset += stride) {
                channel.read(block.clear(), offset);
                checksum.update(block.flip());
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return sizeBytes + " " + modified + " " + checksum.getValue();
    }

    void checkUnchanged() {
        try {
            if (!equals(at(path))) {
                throw changed();
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    Failure changed() {
        return Failure.failed(path + " changed while it was being read. Load it once it is complete.");
    }

    Failure unreadable(IOException cause) {
        return Failure.ofFile(Failure.Kind.FAILED, "read " + path, cause);
    }
}
