package io.jdwload.core.convert;

import io.jdwload.core.row.Rows;
import java.util.List;

/// What became of a chunk. Each of its `records` is either one row or one of the `rejected`, both in input order.
public record Conversion(int records, List<Rows> rowsByDistribution, List<Rejected> rejected) {}
