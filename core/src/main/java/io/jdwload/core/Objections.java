package io.jdwload.core;

import java.util.Optional;
import java.util.function.Supplier;

/// Takes the reasons why a load cannot go ahead. A load stops at the first; a dry run notes each and looks on.
@FunctionalInterface
public interface Objections {
    Objections STOP = failure -> {
        throw failure;
    };

    void raise(Failure failure);

    /// The result of a step, or nothing if it failed and that is noted.
    default <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.INTERRUPTED) {
                throw failure;
            }
            raise(failure);
            return Optional.empty();
        }
    }

    /// Whether a step passed.
    default boolean check(Runnable step) {
        return attempt(() -> {
                    step.run();
                    return true;
                })
                .isPresent();
    }
}
