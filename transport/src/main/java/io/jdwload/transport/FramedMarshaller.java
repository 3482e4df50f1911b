package io.jdwload.transport;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import io.jdwload.core.Buffers;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;

/// Reads and writes protobuf's own wire format, but moves field 1 directly between gRPC's buffers and a pooled array.
/// Protobuf's marshaller would copy it twice more, into arrays that it allocates.
final class FramedMarshaller<M extends MessageLite> implements MethodDescriptor.Marshaller<Framed<M>> {
    /// Field 1, length-delimited.
    private static final int PAYLOAD_TAG = 1 << 3 | 2;

    private final Parser<M> parser;

    FramedMarshaller(Parser<M> parser) {
        this.parser = parser;
    }

    @Override
    public InputStream stream(Framed<M> framed) {
        try {
            byte[] head = new byte[1 + CodedOutputStream.computeUInt32SizeNoTag(framed.length())];
            head[0] = PAYLOAD_TAG;
            CodedOutputStream.newInstance(head, 1, head.length - 1).writeUInt32NoTag(framed.length());
            return new Outbound(head, framed, framed.message().toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Framed<M> parse(InputStream stream) {
        try {
            int first = stream.read();
            if (first != PAYLOAD_TAG) {
                InputStream whole =
                        new SequenceInputStream(new ByteArrayInputStream(new byte[] {(byte) first}), stream);
                return new Framed<>(parser.parseFrom(whole));
            }
            int length = CodedInputStream.readRawVarint32(stream.read(), stream);
            if (length < 0 || length > stream.available()) {
                throw new EOFException("A payload is longer than its message");
            }
            byte[] bytes = Buffers.take(length);
            stream.readNBytes(bytes, 0, length);
            return new Framed<>(parser.parseFrom(stream.readNBytes(stream.available())), bytes, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// gRPC drains this once, perhaps after the send has returned, and only then is the array free.
    private static final class Outbound extends SequenceInputStream implements Drainable, KnownLength {
        private final byte[] head;
        private final Framed<?> framed;
        private final byte[] tail;

        Outbound(byte[] head, Framed<?> framed, byte[] tail) {
            super(Collections.enumeration(List.of(
                    new ByteArrayInputStream(head),
                    new ByteArrayInputStream(framed.bytes(), 0, framed.length()),
                    new ByteArrayInputStream(tail))));
            this.head = head;
            this.framed = framed;
            this.tail = tail;
        }

        @Override
        public int available() {
            return head.length + framed.length() + tail.length;
        }

        @Override
        public int drainTo(OutputStream target) throws IOException {
            target.write(head);
            target.write(framed.bytes(), 0, framed.length());
            target.write(tail);
            Buffers.give(framed.bytes());
            return available();
        }
    }
}
