package io.jdwload.coordinator.report;

/// How far a running load has come.
public record Progress(long bytesRead, long bytesTotal, long records, long rejected) {}
