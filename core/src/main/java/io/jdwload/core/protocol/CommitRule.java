package io.jdwload.core.protocol;

/// How a lane ends its transactions.
public enum CommitRule {
    /// A bare commit, where there is no ledger to write to.
    UNRECORDED,
    /// A commit together with the batch's entry in the ledger.
    RECORDED,
    /// The ledger entry, then `PREPARE TRANSACTION`; the coordinator decides and commits.
    PREPARED
}
