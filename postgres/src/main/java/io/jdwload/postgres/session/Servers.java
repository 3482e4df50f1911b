package io.jdwload.postgres.session;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.postgres.login.Connections;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/// One connection in autocommit to each server that a command looks at or settles. None of them carries rows.
public final class Servers implements AutoCloseable {
    public static final String APPLICATION_NAME = "jdwload";

    /// A server that answers none of our short statements for this long counts as lost.
    private static final Duration SILENCE = Duration.ofSeconds(30);

    private final Map<Login, Connection> connections = new ConcurrentHashMap<>();
    private final Map<Login, Object> turns = new ConcurrentHashMap<>();

    public interface Query<R> {
        R on(Connection connection) throws SQLException;
    }

    public interface Action {
        void on(Connection connection) throws SQLException;
    }

    public interface ItemQuery<T, R> {
        R on(Connection connection, T item) throws SQLException;
    }

    /// Threads take turns on a server, so that none finds itself inside another's transaction.
    public <R> R call(Login login, Query<R> query) {
        try {
            synchronized (turns.computeIfAbsent(login, _ -> new Object())) {
                return query.on(connection(login));
            }
        } catch (SQLException e) {
            throw SqlFailures.of(e, login);
        }
    }

    public void run(Login login, Action action) {
        call(login, connection -> {
            action.on(connection);
            return true;
        });
    }

    /// Asks about each item on its own server, all servers at once. If one fails, the others still finish.
    public <T, R> List<R> map(List<T> items, Function<T, Login> serverOf, ItemQuery<T, R> query) {
        if (items.size() == 1) {
            return Collections.singletonList(
                    call(serverOf.apply(items.getFirst()), connection -> query.on(connection, items.getFirst())));
        }
        List<Future<R>> answers = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (T item : items) {
                Login login = serverOf.apply(item);
                answers.add(threads.submit(() -> call(login, connection -> query.on(connection, item))));
            }
        }
        List<R> results = new ArrayList<>();
        for (Future<R> answer : answers) {
            if (answer.state() == Future.State.FAILED) {
                throw Failure.of(answer.exceptionNow());
            }
            results.add(answer.resultNow());
        }
        return Collections.unmodifiableList(results);
    }

    public <R> List<R> callEach(List<Login> logins, Query<R> query) {
        return map(logins, login -> login, (connection, _) -> query.on(connection));
    }

    public void runEach(List<Login> logins, Action action) {
        callEach(logins, connection -> {
            action.on(connection);
            return true;
        });
    }

    /// Runs statements that may rightly take long, such as a scan, with no limit on the server's silence.
    public static <R> R patiently(Connection connection, Query<R> query) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, 0);
        R result = query.on(connection);
        connection.setNetworkTimeout(Runnable::run, (int) SILENCE.toMillis());
        return result;
    }

    private Connection connection(Login login) throws SQLException {
        Connection connection = connections.get(login);
        if (connection == null) {
            connection = Connections.open(login, APPLICATION_NAME);
            connections.put(login, connection);
            connection.setNetworkTimeout(Runnable::run, (int) SILENCE.toMillis());
        }
        return connection;
    }

    /// Closes every connection. The next call connects again.
    @Override
    public void close() {
        for (Connection connection : connections.values()) {
            try {
                connection.close();
            } catch (SQLException _) {
                // It is gone either way.
            }
        }
        connections.clear();
    }
}
