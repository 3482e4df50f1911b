package io.jdwload.coordinator.plan;

import io.jdwload.coordinator.rejects.RejectLimit;
import java.util.OptionalLong;

/// What a load must meet before it commits.
///
/// @param allowEmpty whether a reload may leave the table empty
/// @param expectedRecords how many records the input must hold
public record Checks(RejectLimit rejectLimit, boolean allowEmpty, OptionalLong expectedRecords) {}
