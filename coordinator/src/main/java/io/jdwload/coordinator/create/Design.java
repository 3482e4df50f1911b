package io.jdwload.coordinator.create;

import io.jdwload.core.route.Routing;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.create.TableDesign;
import io.jdwload.sources.Input;

/// A table drawn up from an input, and how that input would fill it.
///
/// @param input recognised against the table's columns
/// @param routing to the shards, in their order
public record Design(TableDesign table, Input input, ValueRules rules, Routing routing) {}
