package io.jdwload.worker;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import io.jdwload.core.Login;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.postgres.login.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// An attempt's connections: a pool for each database, as large as its number of lanes.
final class Pools implements AutoCloseable {
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(15);

    private final Map<Login, HikariDataSource> byLogin;

    Pools(AttemptId attempt, List<LaneTarget> targets) {
        byLogin = new HashMap<>();
        targets.stream()
                .collect(Collectors.groupingBy(target -> target.distribution().login(), Collectors.counting()))
                .forEach((login, lanes) -> byLogin.put(login, pool(attempt, login, lanes.intValue())));
    }

    /// The pool starts on its first use, so lanes connect to different servers at once.
    private static HikariDataSource pool(AttemptId attempt, Login login, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(Connections.dataSource(login, AttemptId.writerName(attempt.load())));
        pool.setMaximumPoolSize(size);
        pool.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        pool.setMaxLifetime(0);
        return pool;
    }

    Connection borrow(Login login) throws SQLException {
        return requireNonNull(byLogin.get(login)).getConnection();
    }

    /// Cuts every connection, busy or not, which rolls back its transaction.
    @Override
    public void close() {
        byLogin.values().forEach(HikariDataSource::close);
    }
}
