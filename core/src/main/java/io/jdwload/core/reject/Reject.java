package io.jdwload.core.reject;

/// A record that was not loaded, byte for byte as it stood in the input, with the reason.
public record Reject(Rejection rejection, byte[] bytes) {
    public long position() {
        return rejection.origin().position();
    }
}
