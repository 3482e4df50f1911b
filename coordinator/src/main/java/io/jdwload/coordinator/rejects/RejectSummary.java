package io.jdwload.coordinator.rejects;

import io.jdwload.core.reject.Rejection;
import java.nio.file.Path;
import java.util.List;

/// What became of a load's rejects.
///
/// @param files the reject files, then the file of reasons; empty if there were no rejects
/// @param movedAside where files of an earlier load went
/// @param first the first few rejects
public record RejectSummary(List<Path> files, List<Path> movedAside, List<Example> first) {
    /// How many rejects are shown.
    public static final int EXAMPLES = 5;

    public static final RejectSummary NONE = new RejectSummary(List.of(), List.of(), List.of());

    public record Example(String source, Rejection rejection) {}
}
