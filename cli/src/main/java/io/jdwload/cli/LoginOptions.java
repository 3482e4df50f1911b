package io.jdwload.cli;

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

    Logins logins(@Nullable String database, Map<String, String> environment) {
        return Logins.from(server, database, user, password, environment);
    }
}
