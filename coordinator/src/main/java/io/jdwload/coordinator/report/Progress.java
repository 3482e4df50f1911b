package io.jdwload.coordinator.report;

import io.jdwload.sources.Input;
import java.util.OptionalLong;

/// How far a running load has come.
///
/// @param bytesTotal empty while a pipe is still open
public record Progress(long bytesRead, OptionalLong bytesTotal, long records, long rejected) {
    public static Progress at(long position, Input input, long records, long rejected) {
        return new Progress(
                input.storedBytesBefore(position),
                input.isSizeKnown() ? OptionalLong.of(input.sizeBytes()) : OptionalLong.empty(),
                records,
                rejected);
    }
}
