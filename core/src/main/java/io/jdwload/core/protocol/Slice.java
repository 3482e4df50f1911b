package io.jdwload.core.protocol;

import io.jdwload.core.input.Span;
import io.jdwload.core.row.Rows;

/// One lane's share of one chunk. Every lane gets a slice of every chunk, which is how it restores input order.
///
/// @param span the input that the slice accounts for; empty if the lane is not one of the chunk's takers
public record Slice(int lane, long chunkIndex, Span span, Rows rows) {}
