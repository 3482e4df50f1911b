package io.jdwload.coordinator.attempt;

import static java.util.Objects.requireNonNull;

import io.jdwload.coordinator.report.Plural;
import io.jdwload.core.Address;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.Command;
import io.jdwload.core.protocol.CommitRule;
import io.jdwload.core.protocol.Lane;
import io.jdwload.core.protocol.LaneTarget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// An attempt's plan, with the target of each of its lanes.
public record Schedule(AttemptPlan plan, List<LaneTarget> targets) {
    /// How the rows are written, for the report.
    public String description(Crew crew) {
        String workers = crew.members().getFirst().address() == null
                ? "in-process"
                : "through " + Plural.of(crew.members().size(), "worker");
        return String.join(
                        ", ",
                        Plural.of(targets.size(), "connection") + " " + workers,
                        plan.staged() ? "by way of staging" : "direct COPY")
                + (plan.commitRule() == CommitRule.PREPARED ? ", two-phase commit" : "");
    }

    /// What one worker is told: the plan, its own lanes' targets, and its peers.
    Command.Start startFor(int worker, List<Crew.Member> members, boolean compress) {
        List<LaneTarget> owned = targets.stream()
                .filter(target -> plan.lanes().get(target.lane()).owner() == worker)
                .toList();
        Map<Integer, Address> peers = new HashMap<>();
        for (Lane lane : plan.lanes()) {
            if (lane.owner() != worker) {
                peers.put(lane.owner(), requireNonNull(members.get(lane.owner()).address()));
            }
        }
        return new Command.Start(plan, owned, peers, compress);
    }
}
