package io.jdwload.postgres.create;

import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.postgresql.PGConnection;

/// One server's open transaction of a [Creation], and the statements that a person is shown of it.
final class Script {
    private final Connection connection;
    private final Consumer<String> shown;

    Script(Connection connection, Consumer<String> shown) throws SQLException {
        this.connection = connection;
        this.shown = shown;
        if (connection.getAutoCommit()) {
            Transactions.begin(connection);
            // Two names for one database would have our own transactions wait for each other.
            Sql.execute(connection, "SET LOCAL lock_timeout = '20s'");
        }
    }

    Connection connection() {
        return connection;
    }

    void run(String statement) throws SQLException {
        show(statement);
        Sql.execute(connection, statement);
    }

    void show(String statement) {
        shown.accept(statement + ";");
    }

    boolean finds(String query, Object... parameters) throws SQLException {
        return Sql.first(connection, _ -> true, query, parameters).isPresent();
    }

    String literal(String text) throws SQLException {
        return "'" + connection.unwrap(PGConnection.class).escapeLiteral(text) + "'";
    }
}
