package io.jdwload.postgres.create;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// A database that is to hold part of a new table, and the foreign server by which the control server reaches it.
///
/// @param address as the control server knows it
/// @param known whether the foreign server exists already
public record Shard(Address address, Login login, String foreignServer, boolean known) {
    private static final int DEFAULT_PORT = 5432;

    /// Finds a foreign server for each `HOST[:PORT][/DATABASE]`, or else a free name for one.
    public static List<Shard> resolve(Connection control, Logins logins, List<String> places) throws SQLException {
        Map<String, Login> existing = Catalog.shardLoginsByServer(control, logins);
        Set<String> taken =
                new HashSet<>(Sql.list(control, row -> row.getString(1), "SELECT srvname FROM pg_foreign_server"));
        Set<String> databases = new HashSet<>(Set.of(databaseOf(logins.control())));
        List<Shard> shards = new ArrayList<>();
        for (String place : places) {
            Shard wanted = parse(place, logins, freeName(taken));
            if (!databases.add(databaseOf(wanted.login))) {
                throw Failure.wrongCall("--shards must name each database once, and not the control server's. Correct "
                        + place + "; HOST:PORT/DATABASE names another database.");
            }
            Shard shard = existing.entrySet().stream()
                    .filter(server -> databaseOf(server.getValue()).equals(databaseOf(wanted.login)))
                    .map(server -> new Shard(wanted.address, server.getValue(), server.getKey(), true))
                    .findFirst()
                    .orElse(wanted);
            taken.add(shard.foreignServer);
            shards.add(shard);
        }
        return shards;
    }

    private static Shard parse(String place, Logins logins, String foreignServer) {
        // An address's errors repeat it.
        if (place.contains("@") || place.contains("://") || place.contains("=")) {
            throw Failure.wrongCall(
                    "--shards takes HOST:PORT or HOST:PORT/DATABASE. The login is that of -U, -P and ~/.pgpass.");
        }
        String[] parts = place.strip().split("/", 2);
        Address address = Address.parse(parts[0], DEFAULT_PORT);
        String database = parts.length == 2 && !parts[1].isEmpty()
                ? parts[1]
                : logins.control().database();
        Login login = logins.shard(
                Map.of("host", address.host(), "port", Integer.toString(address.port()), "dbname", database));
        return new Shard(address, login, foreignServer, false);
    }

    private static String freeName(Set<String> taken) {
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> "shard" + number)
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow();
    }

    private static String databaseOf(Login login) {
        return login.address() + "/" + login.database();
    }
}
