package io.jdwload.cli;

import io.jdwload.core.Failure;
import io.jdwload.postgres.catalog.TableReference;
import io.jdwload.postgres.login.Kerberos;
import io.jdwload.postgres.login.Logins;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Which server to talk to, and as whom.
final class LoginOptions {
    @Option(
            names = {"-S", "--server"},
            paramLabel = "SERVER",
            description =
                    "The control server: HOST[:PORT] or a postgresql:// URI. The PG* variables and ~/.pgpass work as for psql.")
    private @Nullable String server;

    @Option(
            names = {"-U", "--user"},
            paramLabel = "USER",
            description = "The role to log in as.")
    private @Nullable String user;

    @Option(
            names = {"-P", "--password"},
            paramLabel = "PASSWORD",
            description = "Its password. Other users of this host can see it; PGPASSWORD and ~/.pgpass are safer.")
    private @Nullable String password;

    @Option(
            names = {"-W", "--integrated-login"},
            description = "Log in without -P: with the Kerberos ticket from kinit, or as the server otherwise allows.")
    private boolean integrated;

    @Option(
            names = {"-N", "--verify-server"},
            description = "Insist on TLS and a trusted certificate from every server, as sslmode=verify-full does.")
    private boolean verifying;

    /// @param table may name the database
    Logins logins(@Nullable TableReference table, Map<String, String> environment) {
        if (integrated && password != null) {
            throw Failure.wrongCall("-W logs in without a password. Leave out either it or -P.");
        }
        if (integrated) {
            Kerberos.useTicketCache();
        }
        Logins given = Logins.from(server, table == null ? null : table.database(), user, password, environment);
        Logins logins = verifying ? given.verifyingServers() : given;
        return table == null
                ? logins
                : table.databaseAsTyped().map(logins::orInDatabase).orElse(logins);
    }
}
