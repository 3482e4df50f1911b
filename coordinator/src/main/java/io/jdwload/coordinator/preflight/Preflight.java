package io.jdwload.coordinator.preflight;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.attempt.Capacity;
import io.jdwload.coordinator.attempt.Crew;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.postgres.session.Servers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/// A load that has not begun, and what a look ahead at it has to work with.
///
/// @param objections takes what would stop the load
public record Preflight(
        LoadPlan plan,
        List<Crew.Candidate> workers,
        Servers servers,
        LoadListener listener,
        Cancellation cancellation,
        Objections objections) {

    public <R> R onControl(Servers.Query<R> query) {
        return servers.call(plan.logins().control(), query);
    }

    /// Checks the logins, the ledger, the prepared-transaction slots and the workers, and gives the capacity of the
    /// servers that answered.
    ///
    /// @param distributions the login of each
    public Capacity checkServers(List<Login> distributions) {
        try (Crew crew = new Crew(workers, cancellation)) {
            List<Login> reached = reach(Stream.concat(Stream.of(plan.logins().control()), distributions.stream())
                    .distinct()
                    .toList());
            Capacity capacity = Capacity.foresee(servers, reached, distributions);
            reached.stream()
                    .filter(login -> requireNonNull(capacity.facts().get(login)).readOnly())
                    .forEach(login -> objections.raise(Failure.failed(
                            login + " is read-only. Load into the primary, with default_transaction_read_only off.")));
            crew.muster(distributions, false, objections);
            if (distributions.size() > 1 && !plan.writing().independent()) {
                capacity.requirePreparing(
                        plan.table().toString(),
                        distributions.stream().filter(reached::contains).toList(),
                        plan.writing().needsStaging(),
                        objections);
            }
            return capacity;
        }
    }

    /// Tries all at once, since each silent one takes a timeout to give up on.
    private List<Login> reach(List<Login> logins) {
        List<CompletableFuture<Optional<Failure>>> tries = logins.stream()
                .map(login -> CompletableFuture.supplyAsync(() -> failureToReach(login), Thread::startVirtualThread))
                .toList();
        List<Login> reached = new ArrayList<>();
        for (int index = 0; index < logins.size(); index++) {
            Login login = logins.get(index);
            tries.get(index).join().ifPresentOrElse(objections::raise, () -> reached.add(login));
        }
        return reached;
    }

    private Optional<Failure> failureToReach(Login login) {
        try {
            servers.run(login, _ -> {});
            return Optional.empty();
        } catch (Failure failure) {
            return Optional.of(failure);
        }
    }
}
