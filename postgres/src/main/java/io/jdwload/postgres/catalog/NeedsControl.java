package io.jdwload.postgres.catalog;

/// Rows cannot be written to the shards directly. The message says why, in one line for the load's report.
final class NeedsControl extends Exception {
    NeedsControl(String reason) {
        super(reason);
    }
}
