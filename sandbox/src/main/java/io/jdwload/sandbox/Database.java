package io.jdwload.sandbox;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One database of a local server, as its superuser. Each call opens a connection of its own.
public class Database {
    private final PostgresServer server;
    private final String name;

    protected Database(PostgresServer server, String name) {
        this.server = server;
        this.name = name;
    }

    public PostgresServer server() {
        return server;
    }

    public String host() {
        return server.host();
    }

    public int port() {
        return server.port();
    }

    public String name() {
        return name;
    }

    public String user() {
        return PostgresServer.USER;
    }

    public String password() {
        return server.password();
    }

    public int majorVersion() {
        return server.majorVersion();
    }

    /// The `PG*` variables that lead psql or jdwload here.
    public Map<String, String> environment() {
        Map<String, String> variables = new LinkedHashMap<>();
        variables.put("PGHOST", host());
        variables.put("PGPORT", Integer.toString(port()));
        variables.put("PGUSER", user());
        variables.put("PGPASSWORD", password());
        variables.put("PGDATABASE", name);
        return variables;
    }

    public Connection connect() {
        try {
            String url = "jdbc:postgresql://" + server.address() + "/" + name + "?sslmode=disable";
            return DriverManager.getConnection(url, user(), password());
        } catch (SQLException e) {
            throw SandboxException.cannot("connect to " + this, e);
        }
    }

    /// Runs the statements in order, in one session, committing each.
    public void execute(String... sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        } catch (SQLException e) {
            throw SandboxException.cannot("run a statement in " + this, e);
        }
    }

    /// The first column of every row, as text.
    public List<@Nullable String> column(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<@Nullable String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw SandboxException.cannot("run \"" + sql + "\" in " + this, e);
        }
    }

    /// The first column of the only row, as text.
    public @Nullable String text(String sql) {
        List<@Nullable String> values = column(sql);
        if (values.size() != 1) {
            throw new SandboxException("\"" + sql + "\" gave " + values.size() + " rows instead of one.");
        }
        return values.getFirst();
    }

    /// The first column of the only row, which must be a whole number.
    public long number(String sql) {
        return Long.parseLong(requireNonNull(text(sql), () -> "\"" + sql + "\" gave NULL"));
    }

    @Override
    public String toString() {
        return server.address() + "/" + name;
    }
}
