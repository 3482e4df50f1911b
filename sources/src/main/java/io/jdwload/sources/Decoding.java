package io.jdwload.sources;

import io.jdwload.core.convert.Provenance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How an input's stored bytes become text.
///
/// @param provenance null unless that text is JSON Lines
/// @param converted whether the last step makes those lines
record Decoding(List<Transformation> steps, @Nullable Provenance provenance, boolean converted) {}
