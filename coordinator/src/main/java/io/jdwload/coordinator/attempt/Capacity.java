package io.jdwload.coordinator.attempt;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Login;
import io.jdwload.postgres.ledger.LedgerSchema;
import io.jdwload.postgres.session.ServerFacts;
import io.jdwload.postgres.session.Servers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        List<Answer> answers = servers.map(all, login -> login, (connection, login) -> {
            boolean ledger = LedgerSchema.ensure(connection);
            return new Answer(
                    login, ServerFacts.read(connection), ledger, ledger && LedgerSchema.allowsStaging(connection));
        });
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

    String identityOf(Login login) {
        return requireNonNull(facts.get(login)).identity();
    }

    /// Why these transactions, one on each of `logins`, cannot commit as one; empty if they can.
    Optional<String> obstacleToPreparing(List<Login> logins, boolean staged) {
        if (!hasLedger()) {
            return Optional.of(("%s has no ledger that this role may use. Have an administrator run the script that"
                            + " \"jdwload ledger\" prints")
                    .formatted(withoutLedger.getFirst()));
        }
        for (Login login : logins) {
            long needed = logins.stream()
                    .filter(other -> identityOf(other).equals(identityOf(login)))
                    .count();
            int free = requireNonNull(facts.get(login)).freePreparedSlots();
            if (free < needed) {
                return Optional.of(
                        "%s can prepare %d more transactions and the load needs %d. Raise max_prepared_transactions there"
                                .formatted(login.address(), free, needed));
            }
        }
        return staged && !withoutStaging.isEmpty()
                ? Optional.of("%s may not create staging tables. GRANT CREATE ON SCHEMA jdwload to that role"
                        .formatted(withoutStaging.getFirst()))
                : Optional.empty();
    }
}
