package io.jdwload.coordinator.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.jdwload.core.input.Origin;
import io.jdwload.core.reject.Reject;
import io.jdwload.core.reject.RejectCode;
import io.jdwload.core.reject.Rejection;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// A file of rejects in input order. Each entry carries a checksum, so a tail torn by a crash reads as the end.
final class Run {
    private static final int FRAME_BYTES = 2 * Integer.BYTES;

    private Run() {}

    /// Cuts the file off at the first reject that `keep` turns down, and says how many are left.
    static long trim(Path file, Predicate<Reject> keep) throws IOException {
        long count = 0;
        long keptBytes = 0;
        try (Reader reader = new Reader(file)) {
            while (reader.advance() && keep.test(reader.current())) {
                count++;
                keptBytes = reader.offset;
            }
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(keptBytes).force(true);
        }
        return count;
    }

    private static int checksum(byte[] entry) {
        CRC32C crc = new CRC32C();
        crc.update(entry);
        return (int) crc.getValue();
    }

    static final class Appender implements Closeable {
        private final FileChannel channel;
        private final DataOutputStream out;
        private boolean unsynced;

        Appender(Path file) throws IOException {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16));
        }

        void append(Reject reject) throws IOException {
            Rejection rejection = reject.rejection();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream(reject.bytes().length + 256);
            DataOutputStream fields = new DataOutputStream(bytes);
            fields.writeLong(rejection.origin().position());
            fields.writeLong(rejection.origin().line());
            for (String text : List.of(rejection.column(), rejection.code().name(), rejection.problem())) {
                writeBytes(fields, text.getBytes(UTF_8));
            }
            fields.write(reject.bytes());
            byte[] entry = bytes.toByteArray();
            out.writeInt(checksum(entry));
            writeBytes(out, entry);
            unsynced = true;
        }

        void sync() throws IOException {
            if (unsynced) {
                out.flush();
                channel.force(true);
                unsynced = false;
            }
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    static final class Reader implements Closeable {
        private final DataInputStream in;
        private final long size;
        private long offset;
        private @Nullable Reject current;

        Reader(Path file) throws IOException {
            size = Files.size(file);
            in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
        }

        /// Moves to the next reject, if there is one.
        boolean advance() throws IOException {
            if (size - offset < FRAME_BYTES) {
                return false;
            }
            int expected = in.readInt();
            int length = in.readInt();
            if (length <= 0 || length > size - offset - FRAME_BYTES) {
                return false;
            }
            byte[] entry = in.readNBytes(length);
            if (checksum(entry) != expected) {
                return false;
            }
            offset += FRAME_BYTES + length;
            current = parse(new DataInputStream(new ByteArrayInputStream(entry)));
            return true;
        }

        Reject current() {
            return requireNonNull(current);
        }

        private static Reject parse(DataInputStream fields) throws IOException {
            long position = fields.readLong();
            long line = fields.readLong();
            String column = readText(fields);
            RejectCode code = RejectCode.valueOf(readText(fields));
            String problem = readText(fields);
            byte[] bytes = fields.readAllBytes();
            return new Reject(new Rejection(new Origin(position, line, bytes.length), column, code, problem), bytes);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }

    static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }
}
