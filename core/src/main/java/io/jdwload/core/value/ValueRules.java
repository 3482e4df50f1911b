package io.jdwload.core.value;

import java.util.Set;

/// The settings on which the meaning of a value's text depends.
///
/// @param timeZone the zone of timestamps that name none, as PostgreSQL's `TimeZone` setting spells it; empty if
/// unknown
/// @param zoneAbbreviations the server's abbreviations, in upper case; they outrank words such as `SAT`
/// @param zones what `timeZone`, and any zone that a value names, mean at a given time
public record ValueRules(String timeZone, Set<String> zoneAbbreviations, ZoneSource zones) {
    public ValueRules {
        zoneAbbreviations = Set.copyOf(zoneAbbreviations);
    }

    /// Rules that know no zone but UTC until they are given a source.
    public ValueRules(String timeZone, Set<String> zoneAbbreviations) {
        this(timeZone, zoneAbbreviations, ZoneSource.NONE);
    }

    /// These rules with a source of zones, whose answers all their encoders share.
    public ValueRules asking(ZoneSource source) {
        return new ValueRules(timeZone, zoneAbbreviations, new RememberedZones(source));
    }
}
