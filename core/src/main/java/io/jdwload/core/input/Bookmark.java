package io.jdwload.core.input;

/// A record boundary from which reading can start.
///
/// @param position a [Position]
/// @param line the line of its source that starts there, counted from 1
public record Bookmark(long position, long line) {
    public static final Bookmark START = new Bookmark(0, 1);
}
