package io.jdwload.coordinator.attempt;

import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.WorkerNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The workers of one attempt, and the one queue through which all of their events arrive.
public final class Crew implements AutoCloseable {
    private static final Duration HELLO_WAIT = Duration.ofSeconds(15);

    private final Cancellation cancellation;
    private final BlockingQueue<Message> messages = new LinkedBlockingQueue<>();
    private final List<Member> called = new ArrayList<>();
    private final List<Member> present = new ArrayList<>();
    private final List<Failure> absences = new ArrayList<>();

    /// A worker that a load may use. The one inside the command has no address.
    public record Candidate(@Nullable Address address, WorkerNode node) {}

    /// `from` is null for the coordinator's own threads.
    record Message(@Nullable Member from, Event event) {}

    final class Member {
        private final @Nullable Address address;
        private final CompletableFuture<Event> greeting = new CompletableFuture<>();
        private final Outlet<Command> session;
        private Event.Hello hello = new Event.Hello(0, List.of());

        Member(Candidate candidate) {
            address = candidate.address();
            session = candidate.node().openSession(event -> {
                if (!greeting.complete(event)) {
                    messages.add(new Message(this, event));
                }
            });
        }

        @Nullable
        Address address() {
            return address;
        }

        boolean serves(Address server) {
            return hello.serves().isEmpty() || hello.serves().contains(server);
        }

        void send(Command command) {
            session.send(command);
        }
    }

    /// Starts to reach the workers, so that this overlaps other preparations.
    public Crew(List<Candidate> candidates, Cancellation cancellation) {
        this.cancellation = cancellation;
        candidates.forEach(candidate -> called.add(new Member(candidate)));
    }

    /// Waits for the workers' answers. With `sparing`, those that are gone are left out if others serve their
    /// `servers`.
    public void muster(List<Login> servers, boolean sparing) {
        muster(servers, sparing, Objections.STOP);
    }

    /// The same, objecting to every worker that is gone and every server that none serves.
    public void muster(List<Login> servers, boolean sparing, Objections objections) {
        Instant deadline = Instant.now().plus(HELLO_WAIT);
        for (Member member : called) {
            Event silence = new Event.Failed(new Failure(
                    Failure.Kind.TRANSIENT,
                    "Worker " + member.address + " does not answer. Check that it is a jdwload worker."));
            long waitMillis = Duration.between(Instant.now(), deadline).toMillis();
            switch (cancellation.await(member.greeting.completeOnTimeout(silence, waitMillis, TimeUnit.MILLISECONDS))) {
                case Event.Hello hello -> {
                    member.hello = hello;
                    present.add(member);
                }
                case Event.Failed(Failure failure) -> absences.add(failure);
                default -> throw new IllegalStateException("A worker spoke before its greeting");
            }
        }
        List<Address> unserved = servers.stream()
                .map(Login::address)
                .filter(server -> present.stream().noneMatch(member -> member.serves(server)))
                .toList();
        if (!absences.isEmpty() && (!sparing || !unserved.isEmpty())) {
            // Those that are gone may be the ones that serve the rest.
            absences.forEach(objections::raise);
            return;
        }
        for (Address server : unserved) {
            objections.raise(Failure.wrongCall(
                    "No worker serves %s; they serve %s. Add it, spelled the same way, to a worker's --serves."
                            .formatted(
                                    server,
                                    present.stream()
                                            .flatMap(member -> member.hello.serves().stream())
                                            .distinct()
                                            .toList())));
        }
    }

    /// Before they are given anything to do: fails if a worker is known to be gone, and says whether all have answered.
    public boolean checkIdle() {
        Stream<Event> greetings = called.stream().map(member -> member.greeting.getNow(null));
        Stream.concat(greetings, messages.stream().map(Message::event)).forEach(event -> {
            if (event instanceof Event.Failed(Failure failure)) {
                throw failure;
            }
        });
        return called.stream().allMatch(member -> member.greeting.isDone());
    }

    List<Member> members() {
        return present;
    }

    int cores() {
        return present.stream().mapToInt(member -> member.hello.cores()).sum();
    }

    void broadcast(Command command) {
        present.forEach(member -> member.send(command));
    }

    void report(Failure failure) {
        messages.add(new Message(null, new Event.Failed(failure)));
    }

    /// The next event, or null if none comes in time.
    @Nullable
    Message poll(Duration wait) {
        try {
            Message message = messages.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
            return message == null || message.from() == null || present.contains(message.from()) ? message : null;
        } catch (InterruptedException e) {
            throw Cancellation.interrupted();
        }
    }

    @Override
    public void close() {
        called.forEach(member -> member.session.close());
    }
}
