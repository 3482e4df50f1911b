package io.jdwload.core.value;

import java.util.Map;

/// Tells what zones mean to the control server. Editions of the zone database differ, so no other copy of it will do.
///
/// It is asked about a few years at a time, when a value first needs them, and from any thread.
@FunctionalInterface
public interface ZoneSource {
    /// A little over four years. Span 0 starts with the year 2000.
    int SPAN_SECONDS = 1 << 27;

    /// For values that all have an offset or are in UTC.
    ZoneSource NONE = (_, _) -> Map.of();

    /// The offsets that the server gives the local times of one span.
    ///
    /// @param zone what follows the time in a value: a name, an abbreviation, or nothing for the load's own zone
    /// @return seconds east of UTC, by the second of the span from which they hold, starting at 0; empty if the
    /// server knows no such zone
    /// @throws io.jdwload.core.Failure if the server cannot be asked
    Map<Integer, Integer> offsets(String zone, int span);
}
