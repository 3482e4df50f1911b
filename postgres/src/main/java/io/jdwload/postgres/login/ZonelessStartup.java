package io.jdwload.postgres.login;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/// Passes on what the driver sends, but for the `TimeZone` in its start-up packet.
///
/// The driver always sends the JVM's zone, and has no option not to. That zone would then decide what defaults and
/// triggers make of the time, and it hides the server's own setting from every role that may not read the
/// configuration files.
final class ZonelessStartup extends FilterOutputStream {
    private static final int HEADER_BYTES = 8;
    private static final int PROTOCOL_MAJOR_VERSION = 3;

    private final ByteArrayOutputStream packet = new ByteArrayOutputStream();
    private boolean passing;

    ZonelessStartup(OutputStream socket) {
        super(socket);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        // Packets start with their length, whose first byte is zero. Anything else is TLS, which the server accepted.
        passing |= length > 0 && packet.size() == 0 && bytes[start] != 0;
        if (passing) {
            out.write(bytes, start, length);
            return;
        }
        packet.write(bytes, start, length);
        ByteBuffer first = ByteBuffer.wrap(packet.toByteArray());
        if (first.limit() >= HEADER_BYTES && first.limit() >= first.getInt(0)) {
            // A request for TLS may come first, or one to cancel a statement instead.
            boolean isStartup = first.getShort(Integer.BYTES) == PROTOCOL_MAJOR_VERSION;
            out.write(isStartup ? withoutZone(packet.toByteArray()) : packet.toByteArray());
            passing = isStartup;
            packet.reset();
        }
    }

    private static byte[] withoutZone(byte[] startup) {
        String[] words = new String(startup, HEADER_BYTES, startup.length - HEADER_BYTES, ISO_8859_1).split("\0", -1);
        StringBuilder kept = new StringBuilder();
        for (int name = 0; !words[name].isEmpty(); name += 2) {
            if (!words[name].equals("TimeZone")) {
                kept.append(words[name]).append('\0').append(words[name + 1]).append('\0');
            }
        }
        byte[] parameters = kept.append('\0').toString().getBytes(ISO_8859_1);
        return ByteBuffer.allocate(HEADER_BYTES + parameters.length)
                .putInt(HEADER_BYTES + parameters.length)
                .put(startup, Integer.BYTES, Integer.BYTES)
                .put(parameters)
                .array();
    }
}
