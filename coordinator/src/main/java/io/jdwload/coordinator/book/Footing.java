package io.jdwload.coordinator.book;

import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.ledger.Checkpoint;

/// Where an attempt starts from, once every earlier one is settled.
public record Footing(AttemptId attempt, Holdings holdings, Checkpoint checkpoint) {}
