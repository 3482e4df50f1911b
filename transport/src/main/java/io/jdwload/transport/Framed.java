package io.jdwload.transport;

/// A message with its payload held apart: the first `length` of `bytes`, an array on loan from [Buffers].
record Framed<M>(M message, byte[] bytes, int length) {
    private static final byte[] NO_PAYLOAD = new byte[0];

    Framed(M message) {
        this(message, NO_PAYLOAD, 0);
    }
}
