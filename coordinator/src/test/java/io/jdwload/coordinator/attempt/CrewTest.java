package io.jdwload.coordinator.attempt;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.core.Failure;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Event;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.protocol.WorkerNode;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CrewTest {
    private static final class SilentWorker implements WorkerNode {
        @Override
        public Outlet<Command> openSession(Consumer<Event> events) {
            return Outlet.of(_ -> {}, () -> {});
        }

        @Override
        public Outlet<Slice> openShuffle(AttemptId attempt, Consumer<Failure> onLoss) {
            return Outlet.of(_ -> {}, () -> {});
        }
    }

    @Test
    void cancellingEndsTheWaitForAWorkerThatDoesNotAnswer() {
        Cancellation cancellation = new Cancellation();
        try (Crew crew = new Crew(List.of(new Crew.Candidate(null, new SilentWorker())), cancellation)) {
            cancellation.request();

            assertThatThrownBy(() -> crew.muster(List.of(), false)).hasMessage("Interrupted.");
        }
    }
}
