package io.jdwload.core.input;

/// Where a record came from.
///
/// @param position the [Position] of its first byte
/// @param line the line of its source on which it starts
/// @param lengthBytes its length, terminator included
public record Origin(long position, long line, int lengthBytes) {}
