package io.jdwload.postgres.login;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/// Turns the driver's exceptions into messages for users. It goes by SQLSTATE, since the servers' words are translated.
public final class SqlFailures {
    /// The driver's state for a login that it gives up itself, for want of a password or of TLS.
    private static final String LOGIN_REJECTED = "08004";

    private static final String CANNOT_CONNECT = "08001";

    /// PgBouncer's words are never translated.
    private static final Pattern POOLERS_REFUSAL = Pattern.compile("authentication failed|no such (user|database)");

    private SqlFailures() {}

    public static Failure of(SQLException exception, Login login) {
        String state = stateOf(exception);
        String server = login.address() + " (database " + login.database() + ")";
        if (isCausedBy(exception, UnknownHostException.class)) {
            String message = "Cannot reach " + server + ": the host name is unknown. Check its spelling.";
            return new Failure(Failure.Kind.FAILED, message, exception);
        }
        if (distrustsServer(exception)) {
            String message = "Cannot trust " + server + ": " + causeOf(exception) + " Check sslmode and sslrootcert.";
            return new Failure(Failure.Kind.FAILED, message, exception);
        }
        if (wantsTicket(exception)) {
            String message = "Cannot log in to " + server + " as " + login.user() + " with Kerberos."
                    + " Get a ticket with kinit, add -W, and load without --workers.";
            return new Failure(Failure.Kind.FAILED, message, exception);
        }
        String message;
        if (refusesLogin(exception)) {
            message = "Cannot log in to " + server + " as " + login.user() + ": " + loginProblem(exception, login);
        } else if (state.equals(CANNOT_CONNECT)) {
            message = "Cannot reach " + server + ": " + causeOf(exception)
                    + " Check the host and port, and that the server is running.";
        } else if (isLostConnection(exception)) {
            message = "Lost the connection to " + server + ": " + causeOf(exception) + " Check the server's log.";
        } else {
            message = (server + ": " + causeOf(exception) + " " + cureFor(state, login)).strip();
        }
        return new Failure(isTransient(exception) ? Failure.Kind.TRANSIENT : Failure.Kind.FAILED, message, exception);
    }

    /// Whether the fault lies with some row, so that the same statement could succeed without it.
    public static boolean refusesRow(SQLException exception) {
        String state = stateOf(exception);
        // 54000 is "program limit exceeded", which includes a row too large for a page or an index. It also reports the
        // end of transaction IDs or of a table's address space, and no row is to blame for those.
        return state.startsWith("22")
                || state.startsWith("23")
                || state.startsWith("P0")
                || (state.equals("54000") && !isServerLimit(exception));
    }

    /// Whether the server was reached, and would not let this user into this database.
    public static boolean refusesLogin(SQLException exception) {
        String state = stateOf(exception);
        ServerErrorMessage error = serverErrorOf(exception);
        boolean lacksConnectGrant = state.equals("42501") && error != null && "postinit.c".equals(error.getFile());
        boolean poolerRefuses = isPoolers(exception)
                && POOLERS_REFUSAL.matcher(causeOf(exception)).find();
        return state.startsWith("28")
                || state.equals("3D000")
                || state.equals(LOGIN_REJECTED)
                || lacksConnectGrant
                || poolerRefuses;
    }

    /// PgBouncer hangs up with "protocol violation" whatever the cause. Unlike a server, it names no source file.
    private static boolean isPoolers(SQLException exception) {
        ServerErrorMessage error = serverErrorOf(exception);
        return stateOf(exception).equals("08P01") && error != null && error.getFile() == null;
    }

    /// The certificate is not signed by the root, the root's file is missing, or it is for another host. The driver
    /// gives the last the state of a lost connection, and only its verifier's name tells them apart.
    private static boolean distrustsServer(SQLException exception) {
        return isCausedBy(exception, CertificateException.class)
                || isCausedBy(exception, FileNotFoundException.class)
                || causeOf(exception).contains("PgjdbcHostnameVerifier");
    }

    /// The server asked for GSS. Unless [Kerberos] is set up, Java's refusal is a [SecurityException].
    private static boolean wantsTicket(SQLException exception) {
        return isCausedBy(exception, LoginException.class)
                || isCausedBy(exception, GSSException.class)
                || isCausedBy(exception, SecurityException.class);
    }

    private static boolean isServerLimit(SQLException exception) {
        ServerErrorMessage error = serverErrorOf(exception);
        return error != null
                && List.of("varsup.c", "multixact.c", "xact.c", "md.c", "bufmgr.c")
                        .contains(requireNonNullElse(error.getFile(), ""));
    }

    private static boolean isTransient(SQLException exception) {
        return switch (stateOf(exception)) {
            case "40001", "40P01" -> true; // serialization failure, deadlock
            case "53300", "57P03" -> true; // too many connections, starting up or shutting down
            case CANNOT_CONNECT -> true;
            default -> isLostConnection(exception);
        };
    }

    private static boolean isLostConnection(SQLException exception) {
        return switch (stateOf(exception)) {
            case "08000", "08003", "08006", "08007" -> true;
            case "57P01", "57P02", "57P05", "25P03" -> true; // shutdown, crash, and the two idle timeouts
            default -> isCausedBy(exception, IOException.class) || (isPoolers(exception) && !refusesLogin(exception));
        };
    }

    private static String loginProblem(SQLException exception, Login login) {
        String state = stateOf(exception);
        String passwordCure = "-P, PGPASSWORD or ~/.pgpass (mode 0600), or for a shard its user mapping.";
        if (state.equals("3D000")) {
            return "the database does not exist. Name it in -T DATABASE.SCHEMA.TABLE, in -S or in PGDATABASE, or for a new shard in --shards HOST:PORT/DATABASE.";
        }
        boolean wantsPassword = state.equals("28P01") || causeOf(exception).contains("password");
        if (wantsPassword && login.password() == null) {
            return "the server wants a password. Give it in " + passwordCure;
        }
        if (state.equals("28P01")) {
            return "the password is wrong, or there is no such role. Check " + passwordCure;
        }
        return causeOf(exception) + " Check the role's rights, sslmode and the server's pg_hba.conf.";
    }

    private static String cureFor(String state, Login login) {
        return switch (state) {
            case "42501" -> "Have its owner grant the privilege to " + login.user() + ", or use another role.";
            case "53100" -> "Free some disk space on the server.";
            case "53200" -> "Free some memory on the server, or check the setting that it names.";
            case "53300" -> "Close some of its connections, or raise max_connections.";
            case "57P03" -> "Wait until it accepts connections.";
            case "25006" -> "Load into the primary, with default_transaction_read_only off.";
            case "40001", "40P01" -> "Another transaction was in the way; run the load again.";
            case "55P03" -> "Wait for the transaction that holds the lock, or end it.";
            case "57014" -> "If nobody cancelled it, raise statement_timeout for " + login.user() + ".";
            default -> "";
        };
    }

    /// The server's message, detail and hint, or else the innermost cause, as sentences on one line.
    public static String causeOf(SQLException exception) {
        ServerErrorMessage error = serverErrorOf(exception);
        Throwable innermost = exception;
        while (innermost.getCause() != null && innermost.getCause().getMessage() != null) {
            innermost = innermost.getCause();
        }
        Stream<@Nullable String> parts = error == null
                ? Stream.<@Nullable String>of(innermost.getMessage())
                : Stream.<@Nullable String>of(error.getMessage(), error.getDetail(), error.getHint());
        return parts.filter(Objects::nonNull)
                .map(part -> part.endsWith(".") ? part : part + ".")
                .collect(Collectors.joining(" "))
                .replace('\n', ' ');
    }

    private static @Nullable ServerErrorMessage serverErrorOf(SQLException exception) {
        return causes(exception)
                .map(cause -> cause instanceof PSQLException driver ? driver.getServerErrorMessage() : null)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static boolean isCausedBy(SQLException exception, Class<? extends Exception> type) {
        return causes(exception).anyMatch(type::isInstance);
    }

    private static Stream<Throwable> causes(Throwable exception) {
        Throwable cause = exception.getCause();
        return Stream.concat(Stream.of(exception), cause == null ? Stream.empty() : causes(cause));
    }

    private static String stateOf(SQLException exception) {
        return requireNonNullElse(exception.getSQLState(), "");
    }
}
