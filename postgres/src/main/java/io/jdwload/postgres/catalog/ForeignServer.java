package io.jdwload.postgres.catalog;

import io.jdwload.core.Login;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A foreign server as one role sees it.
///
/// @param credentials the user mapping's options, or none if the role may not read them
record ForeignServer(String name, boolean isPostgresFdw, Map<String, String> options, Map<String, String> credentials) {
    /// A role's own mapping overrides the one for PUBLIC, whose `umuser` is 0.
    static final String QUERY = """
            SELECT s.oid AS server_oid, srvname, srvoptions,
                   (SELECT proname = 'postgres_fdw_handler' FROM pg_foreign_data_wrapper w, pg_proc p
                    WHERE w.oid = srvfdw AND p.oid = fdwhandler) AS is_postgres_fdw,
                   (SELECT umoptions FROM pg_user_mappings
                    WHERE srvid = s.oid AND (umuser = 0 OR usename = current_user)
                    ORDER BY umuser DESC LIMIT 1) AS credentials
            FROM pg_foreign_server s""";

    static List<ForeignServer> all(Connection control) throws SQLException {
        return Sql.list(control, ForeignServer::read, QUERY + " ORDER BY srvname");
    }

    static ForeignServer read(ResultSet row) throws SQLException {
        return new ForeignServer(
                row.getString("srvname"),
                row.getBoolean("is_postgres_fdw"),
                options(row, "srvoptions"),
                options(row, "credentials"));
    }

    /// Reads an array of `name=value`.
    static Map<String, String> options(ResultSet row, String column) throws SQLException {
        return Sql.strings(row, column).stream()
                .map(option -> option.split("=", 2))
                .collect(Collectors.toMap(option -> option[0], option -> option[1]));
    }

    /// What keeps us from connecting as the control server does.
    Optional<String> obstacle() {
        String host = options.getOrDefault("hostaddr", options.getOrDefault("host", ""));
        String subject = "the foreign server " + name;
        if (!isPostgresFdw) {
            return Optional.of(subject + " does not use postgres_fdw");
        }
        if (host.isEmpty() || host.startsWith("/") || host.startsWith("@") || host.contains(",")) {
            return Optional.of(subject + " does not name one TCP host");
        }
        return Stream.of("service", "options")
                .filter(options::containsKey)
                .findFirst()
                .map(option -> subject + " has the option \"" + option + "\"");
    }

    Login login(Logins logins) {
        Map<String, String> settings = new HashMap<>(options);
        settings.putAll(credentials);
        return logins.shard(settings);
    }

    /// Where the server is, in the catalog's own words and without the credentials.
    @Override
    public String toString() {
        return Stream.of("host", "hostaddr", "port", "dbname")
                .map(option -> options.getOrDefault(option, ""))
                .collect(Collectors.joining(" "));
    }
}
