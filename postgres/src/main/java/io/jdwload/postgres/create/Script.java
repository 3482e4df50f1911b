package io.jdwload.postgres.create;

import io.jdwload.core.Failure;
import io.jdwload.core.Objections;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.function.Consumer;
import java.util.function.Function;
import org.postgresql.PGConnection;

/// One server's open transaction of a [Creation], and the statements that a person is shown of it.
final class Script {
    private final Connection connection;
    private final Consumer<String> shown;

    interface Step {
        void run() throws SQLException;
    }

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

    /// Runs a step whose failure leaves the transaction fit for the next, and tells whether it passed.
    boolean attempt(Objections objections, Function<SQLException, Failure> wording, Step step) throws SQLException {
        Savepoint before = connection.setSavepoint();
        try {
            step.run();
            return true;
        } catch (SQLException e) {
            objections.raise(wording.apply(e));
            connection.rollback(before);
            return false;
        }
    }

    boolean finds(String query, Object... parameters) throws SQLException {
        return Sql.first(connection, _ -> true, query, parameters).isPresent();
    }

    String literal(String text) throws SQLException {
        return "'" + connection.unwrap(PGConnection.class).escapeLiteral(text) + "'";
    }
}
