package io.jdwload.postgres.catalog;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.postgres.login.Connections;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/// Reads the tables that rows would be written to, on all shards at once.
final class Inspection {
    private static final String APPLICATION_NAME = "jdwload catalog";

    record Stored(Destination destination, Relation table) {}

    private Inspection() {}

    /// The table of each destination, in their order, but for those that there are objections to.
    static List<Stored> of(Connection control, List<Destination> destinations, Objections objections)
            throws SQLException, NeedsControl {
        Map<Login, List<Destination>> byShard = destinations.stream()
                .filter(destination -> !destination.isLocal())
                .collect(Collectors.groupingBy(Destination::login));
        Map<Login, Future<List<Relation>>> shards = new HashMap<>();
        ExecutorService threads =
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
        try {
            byShard.forEach((login, tables) -> shards.put(login, threads.submit(() -> onShard(login, tables))));
            List<Destination> local =
                    destinations.stream().filter(Destination::isLocal).toList();
            List<Relation> onControl = local.isEmpty() ? List.of() : read(control, local);
            List<Stored> stored = new ArrayList<>();
            for (Destination destination : destinations) {
                try {
                    List<Relation> found = destination.isLocal()
                            ? onControl
                            : await(requireNonNull(shards.get(destination.login())), destination);
                    stored.add(new Stored(destination, find(destination, found)));
                } catch (Failure failure) {
                    objections.raise(failure);
                }
            }
            return stored;
        } finally {
            // One shard's failure need not wait for another's timeout.
            threads.shutdownNow();
        }
    }

    private static List<Relation> onShard(Login login, List<Destination> tables) throws SQLException {
        try (Connection shard = Connections.dataSource(login, APPLICATION_NAME).getConnection()) {
            return read(shard, tables);
        }
    }

    private static List<Relation> read(Connection connection, List<Destination> tables) throws SQLException {
        return Relation.named(
                connection, tables.stream().map(Destination::table).toList());
    }

    private static Relation find(Destination destination, List<Relation> found) {
        return found.stream()
                .filter(relation -> relation.name().equals(destination.table()))
                .findFirst()
                .orElseThrow(() -> Failure.failed("There is no table " + destination + ", where "
                        + destination.leaf().name()
                        + " keeps its rows. Create it, or correct the foreign table's options."));
    }

    private static List<Relation> await(Future<List<Relation>> shard, Destination destination) throws NeedsControl {
        try {
            return shard.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(Failure.Kind.INTERRUPTED, "Interrupted while inspecting " + destination + ".", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SQLException refusal) {
                if (onlyControlMayLogIn(refusal, destination)) {
                    throw new NeedsControl("there is no working login for " + destination.login());
                }
                throw SqlFailures.of(refusal, destination.login());
            }
            throw e.getCause() instanceof Failure failure ? failure : new IllegalStateException(e);
        }
    }

    /// The control server may have a mapping that we cannot read, or be the only host that pg_hba.conf admits.
    private static boolean onlyControlMayLogIn(SQLException refusal, Destination destination) {
        return SqlFailures.refusesLogin(refusal)
                && (!destination.usesMapping() || "28000".equals(refusal.getSQLState()));
    }
}
