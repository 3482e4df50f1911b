package io.jdwload.coordinator.plan;

import java.time.Duration;
import java.util.OptionalInt;

/// Options that change how a load runs, and never what it loads.
///
/// @param connections how many connections write each distribution where that is safe; empty to go by the workers'
///     cores
/// @param retryFor how long to try to reach a lost worker or server
/// @param lockTimeout how long to wait for a lock that someone else holds
public record Tuning(
        int chunkSizeBytes, OptionalInt connections, boolean compress, Duration retryFor, Duration lockTimeout) {}
