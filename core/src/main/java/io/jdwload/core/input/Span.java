package io.jdwload.core.input;

/// The input from [Position] `start` up to, and not including, `end`.
public record Span(long start, long end) {
    public static final Span EMPTY = new Span(0, 0);

    public boolean isEmpty() {
        return start == end;
    }
}
