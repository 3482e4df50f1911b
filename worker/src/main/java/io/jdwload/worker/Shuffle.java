package io.jdwload.worker;

import io.jdwload.core.Failure;
import io.jdwload.core.input.Span;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.Lane;
import io.jdwload.core.protocol.Outlet;
import io.jdwload.core.protocol.Slice;
import io.jdwload.core.row.Rows;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// Sends each lane its slice of a converted chunk, in this worker or in another.
final class Shuffle implements AutoCloseable {
    private final Command.Start start;
    private final Worker.Dialer dialer;
    private final Consumer<Slice> local;
    private final Consumer<Failure> onLoss;
    private final Map<Integer, Outlet<Slice>> peers = new ConcurrentHashMap<>();
    private boolean closed;

    Shuffle(Command.Start start, Worker.Dialer dialer, Consumer<Slice> local, Consumer<Failure> onLoss) {
        this.start = start;
        this.dialer = dialer;
        this.local = local;
        this.onLoss = onLoss;
    }

    synchronized void connect() {
        if (!closed) {
            start.peers()
                    .forEach((index, address) -> peers.put(
                            index,
                            dialer.dial(address, start.compress())
                                    .openShuffle(start.plan().id(), onLoss)));
        }
    }

    void distribute(Command.Convert order, List<Rows> rowsByPart) {
        List<Lane> lanes = start.plan().lanes();
        for (int index = 0; index < lanes.size(); index++) {
            Lane lane = lanes.get(index);
            Slice slice = order.takers().get(index)
                    ? new Slice(index, order.index(), order.span(), rowsByPart.get(lane.part()))
                    : new Slice(index, order.index(), Span.EMPTY, Rows.NONE);
            Outlet<Slice> peer = peers.get(lane.owner());
            if (peer == null) {
                local.accept(slice);
            } else {
                peer.send(slice);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        peers.values().forEach(Outlet::close);
    }
}
