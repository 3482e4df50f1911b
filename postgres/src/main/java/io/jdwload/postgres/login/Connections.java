package io.jdwload.postgres.login;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/// Opens connections. Their sessions have the server's own time zone, as psql's do, and never this JVM's.
public final class Connections {
    private static final int CONNECT_TIMEOUT_SECONDS = 10;
    private static final int LOGIN_TIMEOUT_SECONDS = 20;
    private static final int SEND_BUFFER_BYTES = 256 << 10;

    // The driver escapes every field but the host, which could otherwise smuggle in its options.
    private static final Pattern HOST = Pattern.compile("[\\w.:%-]+");

    private Connections() {}

    public static DataSource dataSource(Login login, String applicationName) {
        String host = login.address().host();
        if (!HOST.matcher(host).matches()) {
            throw Failure.wrongCall("\"" + host + "\" is not a host name or an IP address.");
        }
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host.contains(":") ? "[" + host + "]" : host});
        source.setPortNumbers(new int[] {login.address().port()});
        source.setDatabaseName(login.database());
        source.setUser(login.user());
        // Given no password at all, the driver would lend a remote client this host's own .pgpass.
        source.setPassword(requireNonNullElse(login.password(), ""));
        source.setSslMode(login.sslMode());
        source.setSslRootCert(login.sslRootCertificate());
        source.setSocketFactory(PlainSockets.class.getName());
        source.setSslfactory(TlsSockets.class.getName());
        source.setApplicationName(applicationName);
        source.setConnectTimeout(CONNECT_TIMEOUT_SECONDS);
        source.setLoginTimeout(LOGIN_TIMEOUT_SECONDS);
        source.setTcpKeepAlive(true);
        source.setMaxSendBufferSize(SEND_BUFFER_BYTES);
        // Saves the round trip that would set the application's name.
        source.setAssumeMinServerVersion("15");
        // Behind a transaction pooler, a named statement does not outlive its transaction.
        source.setPrepareThreshold(0);
        return source;
    }

    /// Whether the server answers, and will not let this user into this database.
    static boolean isRefused(Login login) {
        try {
            dataSource(login, "jdwload").getConnection().close();
            return false;
        } catch (SQLException e) {
            return SqlFailures.refusesLogin(e);
        }
    }

    public static Connection open(Login login, String applicationName) {
        try {
            return dataSource(login, applicationName).getConnection();
        } catch (SQLException e) {
            throw SqlFailures.of(e, login);
        }
    }
}
