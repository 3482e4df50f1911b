package io.jdwload.core.value;

import java.util.Map;

/// The settings on which the meaning of a value's text depends.
///
/// @param timeZone the zone of timestamps that name none, as PostgreSQL's `TimeZone` setting spells it; empty if
/// unknown
/// @param zoneAbbreviations the server's abbreviations, in upper case, with their offsets in seconds east of UTC
public record ValueRules(String timeZone, Map<String, Integer> zoneAbbreviations) {
    public ValueRules {
        zoneAbbreviations = Map.copyOf(zoneAbbreviations);
    }
}
