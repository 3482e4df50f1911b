package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.sandbox.Loopback;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/// One connection through a [Wiretap], and the request that is passing through it.
final class Wire {
    static final String COPY_DATA = "(copy data)";
    static final String COPY_DONE = "(copy done)";

    private static final int SSL_REQUEST = 80_877_103;

    /// Parse, Bind, Describe and Execute lead up to a Sync. Any other message is the end of a request.
    private static final String LEADING_TYPES = "PBDE";

    private final Socket client;
    private final Socket server = new Socket();
    private final Wiretap tap;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final Semaphore answered = new Semaphore(0);
    private volatile CountDownLatch replyHeld = new CountDownLatch(0);
    private String startup = "";
    private String previousSql = "";
    private String sql = "";

    private record Message(int type, byte[] body) {
        static Message read(DataInputStream in) throws IOException {
            return new Message(in.readUnsignedByte(), readBody(in));
        }

        byte[] bytes() {
            return ByteBuffer.allocate(1 + Integer.BYTES + body.length)
                    .put((byte) type)
                    .put(framed(body))
                    .array();
        }

        String sql() {
            return switch (type) {
                case 'Q', 'P' -> new String(body, UTF_8).replace('\0', ' ').strip();
                case 'd' -> COPY_DATA;
                case 'c' -> COPY_DONE;
                default -> "";
            };
        }
    }

    Wire(Socket client, Wiretap tap) {
        this.client = client;
        this.tap = tap;
    }

    Wiretap tap() {
        return tap;
    }

    /// Whether the connection is a lane's, rather than the coordinator's own.
    boolean isWriter() {
        return startup.contains("application_name\0jdwload ");
    }

    String sql() {
        return sql;
    }

    String previousSql() {
        return previousSql;
    }

    /// Sends the request and returns once the server has answered. The client has not heard yet.
    void awaitReply() throws IOException, InterruptedException {
        if (sql.equals(COPY_DATA)) {
            send();
            return;
        }
        replyHeld = new CountDownLatch(1);
        send();
        answered.acquire();
    }

    /// Leaves the server's end open, and the request still on its way there.
    void cutClient() {
        close(client);
    }

    void cut() {
        close(client);
        close(server);
    }

    /// Runs until either end goes away.
    void carry(Wiretap.Trap trap) {
        try {
            server.connect(new InetSocketAddress(Loopback.HOST, tap.server().port()));
            server.setTcpNoDelay(true);
            client.setTcpNoDelay(true);
            DataInputStream requests = reader(client);
            passStartup(requests);
            Thread.startVirtualThread(this::carryReplies);
            while (true) {
                readRequest(requests);
                trap.see(this);
                send();
                replyHeld.countDown();
            }
        } catch (IOException | InterruptedException _) {
            // The connection has ended.
        } finally {
            cut();
            replyHeld.countDown();
        }
    }

    private void passStartup(DataInputStream requests) throws IOException {
        byte[] body = readBody(requests);
        if (ByteBuffer.wrap(body).getInt() == SSL_REQUEST) {
            client.getOutputStream().write('N');
            body = readBody(requests);
        }
        startup = new String(body, UTF_8);
        server.getOutputStream().write(framed(body));
    }

    private void readRequest(DataInputStream requests) throws IOException {
        previousSql = sql;
        sql = "";
        Message message;
        do {
            message = Message.read(requests);
            unsent.write(message.bytes());
            sql += message.sql();
        } while (LEADING_TYPES.indexOf(message.type()) >= 0);
    }

    private void send() throws IOException {
        unsent.writeTo(server.getOutputStream());
        unsent.reset();
    }

    /// The driver takes nothing as done before ReadyForQuery, so holding that back holds back the reply.
    private void carryReplies() {
        try {
            DataInputStream replies = reader(server);
            OutputStream out = new BufferedOutputStream(client.getOutputStream());
            while (true) {
                Message message = Message.read(replies);
                if (message.type() == 'Z' && replyHeld.getCount() > 0) {
                    answered.release();
                    replyHeld.await();
                }
                out.write(message.bytes());
                if (replies.available() == 0) {
                    out.flush();
                }
            }
        } catch (IOException | InterruptedException _) {
            cut();
            answered.release();
        }
    }

    private static DataInputStream reader(Socket socket) throws IOException {
        return new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    private static byte[] readBody(DataInputStream in) throws IOException {
        byte[] body = new byte[in.readInt() - Integer.BYTES];
        in.readFully(body);
        return body;
    }

    private static byte[] framed(byte[] body) {
        int length = Integer.BYTES + body.length;
        return ByteBuffer.allocate(length).putInt(length).put(body).array();
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
