package io.jdwload.postgres.session;

import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/// What a load must know about a server before it reads any input.
///
/// @param identity differs between any two servers, and after a restart
/// @param freePreparedSlots how many more transactions can be prepared
public record ServerFacts(String identity, int freePreparedSlots, boolean readOnly) {
    public static ServerFacts read(Connection connection) throws SQLException {
        return Sql.one(connection, row -> new ServerFacts(row.getString(1), row.getInt(2), row.getBoolean(3)), """
                SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || current_setting('port'),
                       current_setting('max_prepared_transactions')::int - (SELECT count(*) FROM pg_prepared_xacts),
                       current_setting('transaction_read_only')::boolean""");
    }
}
