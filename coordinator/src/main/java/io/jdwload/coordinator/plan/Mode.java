package io.jdwload.coordinator.plan;

import java.util.Locale;

/// The values of `-M`.
public enum Mode {
    APPEND,
    FASTAPPEND,
    RELOAD,
    UPSERT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
