package io.jdwload.transport;

import io.jdwload.core.Address;
import io.jdwload.core.Login;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.table.Distribution;
import io.jdwload.core.table.TableName;
import io.jdwload.proto.PlanProto;
import java.util.Optional;

/// [LaneTarget]s and [Address]es to and from protobuf.
final class TargetMessages {
    private TargetMessages() {}

    static PlanProto.LaneTarget write(LaneTarget target) {
        Distribution distribution = target.distribution();
        return PlanProto.LaneTarget.newBuilder()
                .setLane(target.lane())
                .setLogin(login(distribution.login()))
                .setSchema(distribution.table().schema())
                .setTable(distribution.table().name())
                .addAllColumnNames(distribution.columnNames())
                .setServerIdentity(target.serverIdentity())
                .setTableShape(target.tableShape())
                .setBatchRows(target.batchRows())
                .setSoleWriter(target.soleWriter())
                .setWholeLoad(target.wholeLoad())
                .build();
    }

    static LaneTarget read(PlanProto.LaneTarget message) {
        return new LaneTarget(
                message.getLane(),
                new Distribution(
                        login(message.getLogin()),
                        new TableName(message.getSchema(), message.getTable()),
                        message.getColumnNamesList()),
                message.getServerIdentity(),
                message.getTableShape(),
                message.getBatchRows(),
                message.getSoleWriter(),
                message.getWholeLoad());
    }

    static PlanProto.Address write(Address address) {
        return PlanProto.Address.newBuilder()
                .setHost(address.host())
                .setPort(address.port())
                .build();
    }

    static Address read(PlanProto.Address message) {
        return new Address(message.getHost(), message.getPort());
    }

    private static PlanProto.Login login(Login login) {
        PlanProto.Login.Builder message = PlanProto.Login.newBuilder()
                .setAddress(write(login.address()))
                .setDatabase(login.database())
                .setUser(login.user())
                .setSslMode(login.sslMode());
        Optional.ofNullable(login.password()).ifPresent(message::setPassword);
        Optional.ofNullable(login.sslRootCertificate()).ifPresent(message::setSslRootCertificate);
        return message.build();
    }

    private static Login login(PlanProto.Login message) {
        return new Login(
                read(message.getAddress()),
                message.getDatabase(),
                message.getUser(),
                message.hasPassword() ? message.getPassword() : null,
                message.getSslMode(),
                message.hasSslRootCertificate() ? message.getSslRootCertificate() : null);
    }
}
