package io.jdwload.core.protocol;

import io.jdwload.core.Failure;
import java.util.function.Consumer;

/// A worker, in this process or across a network. Nothing here blocks; trouble arrives through the callbacks.
public interface WorkerNode {
    /// Opens a session for one attempt. The first event is [Event.Hello] or [Event.Failed], and events may come from
    /// several threads. Closing the session rolls back whatever it has not committed or prepared.
    Outlet<Command> openSession(Consumer<Event> events);

    /// Opens the way by which another worker of the same attempt sends this one its rows.
    Outlet<Slice> openShuffle(AttemptId attempt, Consumer<Failure> onLoss);
}
