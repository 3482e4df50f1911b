package io.jdwload.coordinator.attempt;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.postgres.ledger.LedgerSchema;
import io.jdwload.postgres.session.ServerFacts;
import io.jdwload.postgres.session.Servers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What the servers allow a load to do, as they stand now.
///
/// @param withoutLedger the servers on which this role can keep no ledger
/// @param withoutStaging those on which it cannot create the staging tables of a prepared transaction
public record Capacity(Map<Login, ServerFacts> facts, List<Login> withoutLedger, List<Login> withoutStaging) {
    private record Answer(Login login, ServerFacts facts, boolean ledger, boolean staging) {}

    /// Creates the ledger wherever it is missing and may be created.
    public static Capacity probe(Servers servers, Login control, List<Login> distributions) {
        List<Login> all = Stream.concat(Stream.of(control), distributions.stream())
                .distinct()
                .toList();
        return of(servers.map(all, login -> login, Capacity::prepare), distributions);
    }

    /// What [#probe] would find on these servers. It creates nothing.
    public static Capacity foresee(Servers servers, List<Login> asked, List<Login> distributions) {
        return of(servers.map(asked, login -> login, Capacity::look), distributions);
    }

    private static Answer prepare(Connection connection, Login login) throws SQLException {
        boolean ledger = LedgerSchema.ensure(connection);
        return new Answer(
                login, ServerFacts.read(connection), ledger, ledger && LedgerSchema.allowsStaging(connection));
    }

    private static Answer look(Connection connection, Login login) throws SQLException {
        boolean exists = LedgerSchema.exists(connection);
        boolean ledger = exists || LedgerSchema.mayBeCreated(connection);
        return new Answer(
                login, ServerFacts.read(connection), ledger, exists ? LedgerSchema.allowsStaging(connection) : ledger);
    }

    private static Capacity of(List<Answer> answers, List<Login> distributions) {
        return new Capacity(
                answers.stream().collect(Collectors.toMap(Answer::login, Answer::facts)),
                answers.stream()
                        .filter(answer -> !answer.ledger())
                        .map(Answer::login)
                        .toList(),
                answers.stream()
                        .filter(answer -> !answer.staging() && distributions.contains(answer.login()))
                        .map(Answer::login)
                        .toList());
    }

    public boolean hasLedger() {
        return withoutLedger.isEmpty();
    }

    /// For the report of a load that has none.
    public String lackOfLedger() {
        return "none on " + withoutLedger.getFirst() + ", so the load commits once and cannot be resumed";
    }

    String identityOf(Login login) {
        return requireNonNull(facts.get(login)).identity();
    }

    /// Whether these transactions, one on each of `logins`, can commit as one.
    boolean canPrepare(List<Login> logins, boolean staged) {
        return obstaclesToPreparing(logins, staged).isEmpty();
    }

    /// Objects to each thing that keeps them from doing so.
    public void requirePreparing(String table, List<Login> logins, boolean staged, Objections objections) {
        for (String obstacle : obstaclesToPreparing(logins, staged)) {
            objections.raise(Failure.failed(
                    "An all-or-nothing load of %s needs two-phase commit, but %s, or add -m to let each distribution commit on its own."
                            .formatted(table, obstacle)));
        }
    }

    private List<String> obstaclesToPreparing(List<Login> logins, boolean staged) {
        List<String> obstacles = new ArrayList<>();
        for (Login login : withoutLedger) {
            obstacles.add(login + " has no ledger that this role may use. Have an administrator run the script that"
                    + " \"jdwload ledger\" prints");
        }
        for (Login login : logins) {
            long needed = logins.stream()
                    .filter(other -> identityOf(other).equals(identityOf(login)))
                    .count();
            int free = requireNonNull(facts.get(login)).freePreparedSlots();
            if (free < needed) {
                obstacles.add(
                        "%s can prepare %d more transactions and the load needs %d. Raise max_prepared_transactions there"
                                .formatted(login.address(), free, needed));
            }
        }
        for (Login login : staged ? withoutStaging : List.<Login>of()) {
            obstacles.add(login + " may not create staging tables. GRANT CREATE ON SCHEMA jdwload to that role");
        }
        return obstacles;
    }
}
