package io.jdwload.postgres.login;

import java.io.IOException;
import java.net.Socket;
import java.util.Properties;
import javax.net.ssl.SSLSocket;
import org.postgresql.ssl.LibPQFactory;
import org.postgresql.util.PSQLException;

/// The driver's own TLS, with [ZonelessStartup] inside it. Public only because the driver creates it by name.
public final class TlsSockets extends LibPQFactory {
    public TlsSockets(Properties driverProperties) throws PSQLException {
        super(driverProperties);
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        return new ZonelessTlsSocket((SSLSocket) super.createSocket(plain, host, port, autoClose));
    }
}
