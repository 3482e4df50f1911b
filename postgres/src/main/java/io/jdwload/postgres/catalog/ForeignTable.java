package io.jdwload.postgres.catalog;

import io.jdwload.core.Login;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// What a foreign table stands for.
///
/// @param remoteColumns the remote names of the columns that have another name there
record ForeignTable(ForeignServer server, TableName remote, boolean updatable, Map<String, String> remoteColumns) {
    /// For `pg_class c`. The only option that postgres_fdw has for a column is `column_name`.
    static final String QUERY = """
            SELECT server.*, ftoptions, renamed.*
            FROM pg_foreign_table JOIN (%s) server ON server_oid = ftserver, LATERAL (
                SELECT array_agg(attname::text) AS local_names, array_agg(remote_name) AS remote_names
                FROM pg_attribute, substring(attfdwoptions[1] FROM '^column_name=(.*)') AS remote_name
                WHERE attrelid = ftrelid AND NOT attisdropped AND remote_name IS NOT NULL
            ) renamed
            WHERE ftrelid = c.oid""".formatted(ForeignServer.QUERY);

    static ForeignTable read(ResultSet row, TableName local) throws SQLException {
        ForeignServer server = ForeignServer.read(row);
        Map<String, String> options = ForeignServer.options(row, "ftoptions");
        String updatable = options.getOrDefault("updatable", server.options().getOrDefault("updatable", "true"));
        List<String> localNames = Sql.strings(row, "local_names");
        List<String> remoteNames = Sql.strings(row, "remote_names");
        return new ForeignTable(
                server,
                new TableName(
                        options.getOrDefault("schema_name", local.schema()),
                        options.getOrDefault("table_name", local.name())),
                updatable.equalsIgnoreCase("true") || updatable.equalsIgnoreCase("on"),
                IntStream.range(0, localNames.size())
                        .boxed()
                        .collect(Collectors.toMap(localNames::get, remoteNames::get)));
    }

    Login login(Logins logins) throws NeedsControl {
        Optional<String> obstacle = server.obstacle();
        if (obstacle.isPresent()) {
            throw new NeedsControl(obstacle.get());
        }
        if (!updatable) {
            throw new NeedsControl(remote + " on the foreign server " + server.name() + " is not updatable");
        }
        return server.login(logins);
    }

    String location() {
        return remote.quoted() + " at " + server;
    }
}
