package io.jdwload.transport;

import com.github.luben.zstd.Zstd;
import io.jdwload.core.Buffers;
import io.jdwload.core.Failure;
import io.jdwload.proto.WorkerProto.Packing;
import java.util.function.Function;
import java.util.zip.CRC32C;

/// Checksums and compresses payloads. TCP's own checksum is too weak for terabytes.
final class Payloads {
    private static final int ZSTD_LEVEL = 1;

    private Payloads() {}

    /// Takes over `bytes`, and frames them with the message that `describe` makes of their packing.
    static <M> Framed<M> pack(byte[] bytes, int length, boolean compress, Function<Packing, M> describe) {
        Packing.Builder packing = Packing.newBuilder().setLength(length).setCrc32C(checksum(bytes, length));
        if (!compress || length == 0) {
            return new Framed<>(describe.apply(packing.build()), bytes, length);
        }
        byte[] packed = Buffers.take((int) Zstd.compressBound(length));
        int packedLength = (int) Zstd.compressByteArray(packed, 0, packed.length, bytes, 0, length, ZSTD_LEVEL);
        Buffers.give(bytes);
        return new Framed<>(describe.apply(packing.setZstd(true).build()), packed, packedLength);
    }

    /// The payload as it was before packing, in the first `packing.getLength()` bytes of the result.
    static byte[] unpack(Framed<?> framed, Packing packing) {
        byte[] bytes = framed.bytes();
        long length = framed.length();
        if (packing.getLength() < 0 || packing.getLength() > Network.MAX_MESSAGE_BYTES) {
            throw damaged();
        }
        if (packing.getZstd()) {
            bytes = Buffers.take(packing.getLength());
            length = Zstd.decompressByteArray(bytes, 0, packing.getLength(), framed.bytes(), 0, framed.length());
            Buffers.give(framed.bytes());
        }
        if (length != packing.getLength() || checksum(bytes, packing.getLength()) != packing.getCrc32C()) {
            throw damaged();
        }
        return bytes;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private static Failure damaged() {
        return new Failure(Failure.Kind.TRANSIENT, "Data was damaged on the network.");
    }
}
