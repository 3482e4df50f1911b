package io.jdwload.core.input;

/// A place in a load's input as one number, so that input order is numeric order: the source, then the byte offset.
public final class Position {
    private static final int OFFSET_BITS = 44;

    public static final long MAX_SOURCE_BYTES = (1L << OFFSET_BITS) - 1;
    public static final int MAX_SOURCES = 1 << (Long.SIZE - 1 - OFFSET_BITS);

    private Position() {}

    public static long of(int source, long offset) {
        return (long) source << OFFSET_BITS | offset;
    }

    public static int source(long position) {
        return (int) (position >>> OFFSET_BITS);
    }

    public static long offset(long position) {
        return position & MAX_SOURCE_BYTES;
    }
}
