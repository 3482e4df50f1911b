package io.jdwload.coordinator.book;

import io.jdwload.coordinator.plan.Mode;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.coordinator.report.Plural;
import io.jdwload.core.Failure;
import io.jdwload.sources.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Tells a scheduler's retry of a pipe's load from a new load through the same pipe. A pipe's name says nothing of
/// what it carries, so only the bytes can: the same ones again finish the earlier load, and any others load afresh.
public final class PipeRerun {
    private final Input input;
    private final LoadListener listener;
    private final Runnable watch;

    /// @param watch is run every so often while the input is awaited, and may throw
    public PipeRerun(Input input, LoadListener listener, Runnable watch) {
        this.input = input;
        this.listener = listener;
        this.watch = watch;
    }

    /// Finds the load that had this very input, among those that committed from these pipes and never reported.
    public Optional<Leftovers.Settled> findAmong(List<Leftovers.Settled> unreported) {
        Optional<Leftovers.Settled> same =
                unreported.stream().filter(this::hadSameInput).findFirst();
        if (same.isPresent() || unreported.isEmpty()) {
            return same;
        }
        Optional<String> obstacle = input.obstacleToReplay();
        for (Leftovers.Settled earlier : unreported) {
            // Left open, it would use up this input every time.
            passOver(earlier, obstacle.isPresent() && startsAlike(earlier));
        }
        if (obstacle.isPresent()) {
            throw Failure.failed("The input had to be compared with that of an unfinished load, and is too large to"
                    + " have been kept meanwhile. That load is closed now, so the same command again will work.");
        }
        return Optional.empty();
    }

    private boolean hadSameInput(Leftovers.Settled earlier) {
        if (!startsAlike(earlier)) {
            return false;
        }
        listener.notice("Reading all input first, to see whether unfinished load "
                + earlier.book().id() + " has loaded it already.");
        return input.pipeChecksum(watch)
                .equals(earlier.book().entry().standing().pipeChecksum());
    }

    private boolean startsAlike(Leftovers.Settled earlier) {
        return earlier.book().entry().subject().inputFingerprint().equals(input.fingerprint());
    }

    /// An append stays open for its own retry, which would otherwise double it. A reload or an upsert is safe to
    /// repeat, and after other input it has to be repeated.
    private void passOver(Leftovers.Settled earlier, boolean inTheWay) {
        LedgerBook book = earlier.book();
        boolean repeatable = Stream.of(Mode.RELOAD, Mode.UPSERT)
                .map(Mode::toString)
                .anyMatch(book.entry().subject().mode()::equals);
        String notice = "Load %s committed %s from other input through this pipe, and did not finish. "
                .formatted(book.id(), Plural.of(earlier.holdings().counts().loaded(), "row"));
        if (repeatable || inTheWay) {
            book.publishRejects(earlier.holdings());
            book.abandon(earlier.holdings());
            listener.notice(notice + "It is closed now.");
        } else {
            listener.notice(notice + "Send that input again to finish it, or forget it with jdwload abandon.");
        }
    }
}
