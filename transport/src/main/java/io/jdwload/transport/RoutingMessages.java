package io.jdwload.transport;

import com.google.protobuf.ByteString;
import io.jdwload.core.route.Routing;
import io.jdwload.proto.PlanProto;
import java.util.List;

/// [Routing] to and from protobuf.
final class RoutingMessages {
    private RoutingMessages() {}

    static PlanProto.Routing write(Routing routing) {
        PlanProto.Routing.Builder message = PlanProto.Routing.newBuilder();
        return (switch (routing) {
                    case Routing.Leaf(int distribution) -> message.setLeaf(distribution);
                    case Routing.Nowhere() -> message.setNowhere(true);
                    case Routing.ByHash hash ->
                        message.setByHash(PlanProto.Routing.ByHash.newBuilder()
                                .addAllKeyColumns(hash.keyColumns())
                                .addAllPartitions(hash.partitions().stream()
                                        .map(RoutingMessages::hash)
                                        .toList()));
                    case Routing.ByRange range ->
                        message.setByRange(PlanProto.Routing.ByRange.newBuilder()
                                .addAllKeyColumns(range.keyColumns())
                                .addAllPartitions(range.partitions().stream()
                                        .map(RoutingMessages::range)
                                        .toList())
                                .setOtherwise(write(range.otherwise())));
                    case Routing.ByList list ->
                        message.setByList(PlanProto.Routing.ByList.newBuilder()
                                .setKeyColumn(list.keyColumn())
                                .addAllPartitions(list.partitions().stream()
                                        .map(RoutingMessages::list)
                                        .toList())
                                .setOtherwise(write(list.otherwise())));
                })
                .build();
    }

    static Routing read(PlanProto.Routing message) {
        return switch (message.getKindCase()) {
            case LEAF -> new Routing.Leaf(message.getLeaf());
            case NOWHERE -> new Routing.Nowhere();
            case BY_HASH ->
                new Routing.ByHash(
                        message.getByHash().getKeyColumnsList(),
                        message.getByHash().getPartitionsList().stream()
                                .map(RoutingMessages::hash)
                                .toList());
            case BY_RANGE ->
                new Routing.ByRange(
                        message.getByRange().getKeyColumnsList(),
                        message.getByRange().getPartitionsList().stream()
                                .map(RoutingMessages::range)
                                .toList(),
                        read(message.getByRange().getOtherwise()));
            case BY_LIST ->
                new Routing.ByList(
                        message.getByList().getKeyColumn(),
                        message.getByList().getPartitionsList().stream()
                                .map(RoutingMessages::list)
                                .toList(),
                        read(message.getByList().getOtherwise()));
            case KIND_NOT_SET -> throw new IllegalArgumentException("Routing of an unknown kind");
        };
    }

    private static PlanProto.Routing.HashPartition hash(Routing.HashPartition partition) {
        return PlanProto.Routing.HashPartition.newBuilder()
                .setModulus(partition.modulus())
                .setRemainder(partition.remainder())
                .setNext(write(partition.next()))
                .build();
    }

    private static Routing.HashPartition hash(PlanProto.Routing.HashPartition message) {
        return new Routing.HashPartition(message.getModulus(), message.getRemainder(), read(message.getNext()));
    }

    private static PlanProto.Routing.RangePartition range(Routing.RangePartition partition) {
        return PlanProto.Routing.RangePartition.newBuilder()
                .setFrom(bound(partition.from()))
                .setTo(bound(partition.to()))
                .setNext(write(partition.next()))
                .build();
    }

    private static Routing.RangePartition range(PlanProto.Routing.RangePartition message) {
        return new Routing.RangePartition(bound(message.getFrom()), bound(message.getTo()), read(message.getNext()));
    }

    private static PlanProto.Routing.ListPartition list(Routing.ListPartition partition) {
        return PlanProto.Routing.ListPartition.newBuilder()
                .addAllValues(writeValues(partition.values()))
                .setTakesNull(partition.takesNull())
                .setNext(write(partition.next()))
                .build();
    }

    private static Routing.ListPartition list(PlanProto.Routing.ListPartition message) {
        return new Routing.ListPartition(
                readValues(message.getValuesList()), message.getTakesNull(), read(message.getNext()));
    }

    private static PlanProto.Routing.Bound bound(Routing.Bound bound) {
        return PlanProto.Routing.Bound.newBuilder()
                .addAllValues(writeValues(bound.values()))
                .setRestIsMax(bound.restIsMax())
                .build();
    }

    private static Routing.Bound bound(PlanProto.Routing.Bound message) {
        return new Routing.Bound(readValues(message.getValuesList()), message.getRestIsMax());
    }

    private static List<ByteString> writeValues(List<Routing.Value> values) {
        return values.stream().map(value -> ByteString.copyFrom(value.bytes())).toList();
    }

    private static List<Routing.Value> readValues(List<ByteString> values) {
        return values.stream()
                .map(value -> new Routing.Value(value.toByteArray()))
                .toList();
    }
}
