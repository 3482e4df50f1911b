package io.jdwload.core.protocol;

/// One connection's share of a load.
///
/// A *part* is a leaf of the routing: a distribution, or one hash bucket of it. Parts are the same in every attempt,
/// and the ledger is kept by part. The lanes of one part take turns at its chunks.
///
/// @param owner the index of the worker that writes the lane
public record Lane(int part, int owner) {}
