package io.jdwload.postgres.login;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Works out logins as psql would: from flags first, then a URI, a service, the `PG*` variables and the password file.
public final class Logins {
    private static final int DEFAULT_PORT = 5432;
    private static final List<String> SSL_MODES =
            List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");

    /// The libpq keywords that are understood, with their variables.
    private static final Map<String, String> VARIABLES = Map.of(
            "host", "PGHOST",
            "hostaddr", "PGHOSTADDR",
            "port", "PGPORT",
            "dbname", "PGDATABASE",
            "user", "PGUSER",
            "password", "PGPASSWORD",
            "passfile", "PGPASSFILE",
            "service", "PGSERVICE",
            "sslmode", "PGSSLMODE",
            "sslrootcert", "PGSSLROOTCERT");

    private final Map<String, String> settings;
    private final boolean verifying;
    private final Login control;

    private Logins(Map<String, String> settings, boolean verifying) {
        this.settings = settings;
        this.verifying = verifying;
        this.control = login(settings);
    }

    /// `server` is `host[:port]` or a `postgresql://` URI.
    public static Logins from(
            @Nullable String server,
            @Nullable String database,
            @Nullable String user,
            @Nullable String password,
            Map<String, String> environment) {
        Map<String, String> settings = new HashMap<>();
        fill(settings, "dbname", database);
        fill(settings, "user", user);
        fill(settings, "password", password);
        if (server != null) {
            settingsOf(server).forEach((keyword, value) -> fill(settings, keyword, value));
        }
        String service = settings.getOrDefault("service", environment.getOrDefault("PGSERVICE", ""));
        if (!service.isEmpty()) {
            LibpqFiles.service(environment.getOrDefault("PGSERVICEFILE", ""), service)
                    .forEach((keyword, value) -> fill(settings, keyword, value));
        }
        VARIABLES.forEach((keyword, variable) -> fill(settings, keyword, environment.get(variable)));
        fill(settings, "user", System.getProperty("user.name"));
        fill(settings, "passfile", environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.pgpass");
        return new Logins(settings, false);
    }

    /// These logins, insisting on TLS and on a trusted certificate for the very host, from the shards too.
    public Logins verifyingServers() {
        return new Logins(settings, true);
    }

    /// These logins with another database, if the control server refuses this one and admits that.
    public Logins orInDatabase(String database) {
        Map<String, String> changed = new HashMap<>(settings);
        changed.put("dbname", database);
        Logins other = new Logins(changed, verifying);
        return Connections.isRefused(control) && !Connections.isRefused(other.control) ? other : this;
    }

    public Login control() {
        return control;
    }

    /// The login to a shard.
    ///
    /// @param options those of its foreign server, and of the user mapping if that can be read
    public Login shard(Map<String, String> options) {
        Map<String, String> shard = new HashMap<>();
        options.forEach((keyword, value) -> fill(shard, keyword, value));
        // The catalog speaks from where the control server stands: its loopback and its files may not be ours.
        if (!isLoopback(control.address().host())) {
            shard.remove("sslrootcert");
            if (isLoopback(hostOf(shard))) {
                shard.put("hostaddr", control.address().host());
            }
        }
        fill(shard, "user", control.user());
        if (control.user().equals(shard.get("user"))) {
            fill(shard, "password", settings.get("password"));
        }
        for (String keyword : List.of("passfile", "sslmode", "sslrootcert")) {
            fill(shard, keyword, settings.get(keyword));
        }
        return login(shard);
    }

    private static Map<String, String> settingsOf(String server) {
        // An address's errors repeat it, so whatever could hold a password is taken for a URI.
        if (server.contains("/") || server.contains("@") || server.contains("=")) {
            return ConnectionUri.parse(server, VARIABLES.keySet());
        }
        Address address = Address.parse(server, 0);
        return Map.of("host", address.host(), "port", address.port() == 0 ? "" : Integer.toString(address.port()));
    }

    private Login login(Map<String, String> settings) {
        Address address = addressOf(settings);
        String user = requireNonNull(settings.get("user"));
        String database = settings.getOrDefault("dbname", user);
        String password = settings.get("password");
        if (password == null) {
            password = LibpqFiles.password(Path.of(requireNonNull(settings.get("passfile"))), address, database, user);
        }
        String sslMode = verifying ? "verify-full" : sslModeOf(settings);
        return new Login(address, database, user, password, sslMode, settings.get("sslrootcert"));
    }

    private static Address addressOf(Map<String, String> settings) {
        String host = hostOf(settings);
        if (host.startsWith("/") || host.contains(",")) {
            throw Failure.wrongCall(
                    "jdwload connects to one host by TCP, not to \"" + host + "\". Give -S HOST[:PORT].");
        }
        String port = settings.get("port");
        return Address.parse(
                (host.contains(":") ? "[" + host + "]" : host) + (port == null ? "" : ":" + port), DEFAULT_PORT);
    }

    private static String hostOf(Map<String, String> settings) {
        return settings.getOrDefault("hostaddr", settings.getOrDefault("host", "localhost"));
    }

    private static String sslModeOf(Map<String, String> settings) {
        String mode = settings.getOrDefault("sslmode", "prefer");
        if (!SSL_MODES.contains(mode)) {
            throw Failure.wrongCall(
                    "\"" + mode + "\" is not an sslmode. Use one of " + String.join(", ", SSL_MODES) + ".");
        }
        // libpq checks the server against a root certificate whenever it has one; the driver has to be told.
        return mode.equals("require") && settings.containsKey("sslrootcert") ? "verify-ca" : mode;
    }

    private static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost") || host.startsWith("127.") || host.equals("::1");
    }

    /// Sets what no earlier source has. As in libpq, an empty value is no value.
    private static void fill(Map<String, String> settings, String keyword, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            settings.putIfAbsent(keyword, value);
        }
    }
}
