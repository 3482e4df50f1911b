package io.jdwload.core.protocol;

import io.jdwload.core.table.Distribution;

/// What the owner of a lane needs to write it. Other workers are not told, since it holds a password.
///
/// @param serverIdentity what the coordinator's server said it was; an address can mean another server on another host
/// @param tableShape a digest of the table's columns when the load began
/// @param batchRows the lane commits at the first chunk boundary after this many rows
/// @param soleWriter whether no other lane writes this table
/// @param wholeLoad whether one transaction will hold all of the load's rows for this table
public record LaneTarget(
        int lane,
        Distribution distribution,
        String serverIdentity,
        String tableShape,
        long batchRows,
        boolean soleWriter,
        boolean wholeLoad) {
    public static final long ONE_BATCH = Long.MAX_VALUE;
}
