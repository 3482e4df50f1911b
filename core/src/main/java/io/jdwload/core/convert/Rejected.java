package io.jdwload.core.convert;

import io.jdwload.core.reject.Rejection;

/// A record of a chunk that did not become a row.
///
/// @param recordIndex its place among the chunk's records, from 0; skipped empty lines are not records
public record Rejected(int recordIndex, Rejection rejection) {}
