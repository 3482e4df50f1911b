package io.jdwload.coordinator.report;

import java.util.OptionalLong;

/// How far a running load has come.
///
/// @param bytesTotal empty while a pipe is still open
public record Progress(long bytesRead, OptionalLong bytesTotal, long records, long rejected) {}
