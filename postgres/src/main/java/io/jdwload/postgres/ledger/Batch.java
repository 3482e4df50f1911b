package io.jdwload.postgres.ledger;

import io.jdwload.core.RowCounts;
import io.jdwload.core.input.Span;
import java.util.List;
import java.util.UUID;

/// One committed transaction of a lane.
///
/// @param spans the input whose rows for this part are now in the table, refused, superseded or filtered
/// @param intact false if the table has since been truncated, dropped or emptied by a crash
public record Batch(UUID id, int part, List<Span> spans, RowCounts counts, boolean intact) {}
