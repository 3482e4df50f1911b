package io.jdwload.transport;

import io.jdwload.core.LoadMode;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.CommitRule;
import io.jdwload.core.protocol.Lane;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.value.ValueRules;
import io.jdwload.core.value.ZoneSource;
import io.jdwload.proto.PlanProto;
import java.util.Set;
import java.util.UUID;

/// [AttemptPlan]s to and from protobuf.
final class PlanMessages {
    private PlanMessages() {}

    static PlanProto.AttemptPlan write(AttemptPlan plan) {
        PlanProto.AttemptPlan.Builder message = PlanProto.AttemptPlan.newBuilder()
                .setId(write(plan.id()))
                .addAllColumns(plan.columns().stream().map(PlanMessages::column).toList())
                .setRules(rules(plan.rules()))
                .setRouting(RoutingMessages.write(plan.routing()))
                .setPartCount(plan.partCount())
                .setStaged(plan.staged())
                .setDropDuplicates(plan.dropDuplicates())
                .setCommitRule(plan.commitRule().name());
        plan.lanes()
                .forEach(lane -> message.addLanes(
                        PlanProto.Lane.newBuilder().setPart(lane.part()).setOwner(lane.owner())));
        return (switch (plan.mode()) {
                    case LoadMode.Append() -> message.setAppend(true);
                    case LoadMode.Reload() -> message.setReload(true);
                    case LoadMode.Upsert upsert ->
                        message.setUpsert(PlanProto.Upsert.newBuilder()
                                .addAllKeyColumns(upsert.keyColumns())
                                .addAllUpdateColumns(upsert.updateColumns())
                                .setSkipExisting(upsert.skipExisting()));
                })
                .build();
    }

    static AttemptPlan read(PlanProto.AttemptPlan message, ZoneSource zones) {
        PlanProto.Upsert upsert = message.getUpsert();
        LoadMode mode = switch (message.getModeCase()) {
            case APPEND -> new LoadMode.Append();
            case RELOAD -> new LoadMode.Reload();
            case UPSERT ->
                new LoadMode.Upsert(
                        upsert.getKeyColumnsList(), upsert.getUpdateColumnsList(), upsert.getSkipExisting());
            case MODE_NOT_SET -> throw new IllegalArgumentException("A plan with an unknown mode");
        };
        return new AttemptPlan(
                read(message.getId()),
                message.getColumnsList().stream().map(PlanMessages::column).toList(),
                rules(message.getRules()).asking(zones),
                RoutingMessages.read(message.getRouting()),
                message.getPartCount(),
                message.getLanesList().stream()
                        .map(lane -> new Lane(lane.getPart(), lane.getOwner()))
                        .toList(),
                mode,
                message.getStaged(),
                message.getDropDuplicates(),
                CommitRule.valueOf(message.getCommitRule()));
    }

    static PlanProto.AttemptId write(AttemptId id) {
        return PlanProto.AttemptId.newBuilder()
                .setLoad(id.load().toString())
                .setNumber(id.number())
                .build();
    }

    static AttemptId read(PlanProto.AttemptId message) {
        return new AttemptId(UUID.fromString(message.getLoad()), message.getNumber());
    }

    private static PlanProto.ValueRules rules(ValueRules rules) {
        return PlanProto.ValueRules.newBuilder()
                .setTimeZone(rules.timeZone())
                .addAllZoneAbbreviations(rules.zoneAbbreviations())
                .build();
    }

    private static ValueRules rules(PlanProto.ValueRules message) {
        return new ValueRules(message.getTimeZone(), Set.copyOf(message.getZoneAbbreviationsList()));
    }

    private static PlanProto.Column column(Column column) {
        return PlanProto.Column.newBuilder()
                .setName(column.name())
                .setKind(column.type().kind().name())
                .setModifier(column.type().modifier())
                .addAllEnumLabels(column.type().enumLabels())
                .setRequired(column.required())
                .build();
    }

    private static Column column(PlanProto.Column message) {
        ColumnType type = new ColumnType(
                ColumnType.Kind.valueOf(message.getKind()), message.getModifier(), message.getEnumLabelsList());
        return new Column(message.getName(), type, message.getRequired());
    }
}
