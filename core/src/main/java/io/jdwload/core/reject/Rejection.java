package io.jdwload.core.reject;

import io.jdwload.core.input.Origin;

/// Why one record was not loaded.
///
/// @param column the column at fault, or empty when it is the record as a whole
/// @param problem one line, such as `3000000000 does not fit in integer`
public record Rejection(Origin origin, String column, RejectCode code, String problem) {}
