package io.jdwload.transport;

import com.google.protobuf.ByteString;
import io.jdwload.core.Address;
import io.jdwload.core.input.Bookmark;
import io.jdwload.core.input.Chunk;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.value.ZoneSource;
import io.jdwload.proto.WorkerProto;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/// [Command]s to and from protobuf.
final class CommandMessages {
    private CommandMessages() {}

    static Framed<WorkerProto.Command> write(Command command, boolean compress) {
        WorkerProto.Command.Builder message = WorkerProto.Command.newBuilder();
        return switch (command) {
            case Command.Start start ->
                new Framed<>(message.setStart(start(start)).build());
            case Command.Convert convert ->
                Payloads.pack(
                        convert.chunk().bytes(),
                        convert.chunk().length(),
                        compress,
                        packing -> message.setPacking(packing)
                                .setConvert(convert(convert))
                                .build());
            case Command.EndOfInput(long chunkCount) ->
                new Framed<>(message.setEndOfInputChunkCount(chunkCount).build());
            case Command.Proceed(int lane) ->
                new Framed<>(message.setProceedLane(lane).build());
        };
    }

    static Command read(Framed<WorkerProto.Command> framed, ZoneSource zones) {
        WorkerProto.Command message = framed.message();
        return switch (message.getKindCase()) {
            case START -> start(message.getStart(), zones);
            case CONVERT -> convert(framed);
            case END_OF_INPUT_CHUNK_COUNT -> new Command.EndOfInput(message.getEndOfInputChunkCount());
            case PROCEED_LANE -> new Command.Proceed(message.getProceedLane());
            case ZONE_ANSWER, KIND_NOT_SET -> throw new IllegalArgumentException("A command of an unknown kind");
        };
    }

    private static WorkerProto.Command.Start start(Command.Start start) {
        WorkerProto.Command.Start.Builder message = WorkerProto.Command.Start.newBuilder()
                .setPlan(PlanMessages.write(start.plan()))
                .addAllTargets(
                        start.targets().stream().map(TargetMessages::write).toList())
                .setCompress(start.compress());
        start.peers().forEach((index, address) -> message.putPeers(index, TargetMessages.write(address)));
        return message.build();
    }

    private static Command.Start start(WorkerProto.Command.Start message, ZoneSource zones) {
        Map<Integer, Address> peers = new HashMap<>();
        message.getPeersMap().forEach((index, address) -> peers.put(index, TargetMessages.read(address)));
        return new Command.Start(
                PlanMessages.read(message.getPlan(), zones),
                message.getTargetsList().stream().map(TargetMessages::read).toList(),
                peers,
                message.getCompress());
    }

    private static WorkerProto.Command.Convert convert(Command.Convert convert) {
        return WorkerProto.Command.Convert.newBuilder()
                .setIndex(convert.index())
                .setSpan(SliceMessages.write(convert.span()))
                .setPosition(convert.chunk().start().position())
                .setLine(convert.chunk().start().line())
                .setLayout(LayoutMessages.write(convert.layout()))
                .setTakers(ByteString.copyFrom(convert.takers().toByteArray()))
                .build();
    }

    private static Command.Convert convert(Framed<WorkerProto.Command> framed) {
        WorkerProto.Packing packing = framed.message().getPacking();
        WorkerProto.Command.Convert message = framed.message().getConvert();
        return new Command.Convert(
                message.getIndex(),
                SliceMessages.read(message.getSpan()),
                new Chunk(
                        new Bookmark(message.getPosition(), message.getLine()),
                        Payloads.unpack(framed, packing),
                        packing.getLength()),
                LayoutMessages.read(message.getLayout()),
                BitSet.valueOf(message.getTakers().toByteArray()));
    }
}
