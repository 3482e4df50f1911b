package io.jdwload.core.protocol;

import io.jdwload.core.LoadMode;
import io.jdwload.core.route.Routing;
import io.jdwload.core.table.Column;
import io.jdwload.core.value.ValueRules;
import java.util.List;

/// What all the workers of an attempt agree on.
///
/// @param staged whether rows carry their origin and pass through a staging table
public record AttemptPlan(
        AttemptId id,
        List<Column> columns,
        ValueRules rules,
        Routing routing,
        int partCount,
        List<Lane> lanes,
        LoadMode mode,
        boolean staged,
        boolean dropDuplicates,
        CommitRule commitRule) {}
