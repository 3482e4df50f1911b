package io.jdwload.cli;

import io.jdwload.coordinator.plan.Mode;

/// The steps of a load in their order, each known by the SQL that it sends.
enum Step {
    TAKE_TURN("", "pg_try_advisory_xact_lock"),
    OPEN_BOOK("INSERT INTO jdwload.load", "COMMIT"),
    MOVE_FENCE("INSERT INTO jdwload.crash_witness", "COMMIT"),
    SEND_ROWS("", Wire.COPY_DATA),
    END_COPY("", Wire.COPY_DONE),
    END_STRAYS("", "pg_terminate_backend"),
    DROP_STAGING("", "DROP TABLE IF EXISTS"),
    ENTER_BATCH("", "INSERT INTO jdwload.batch"),
    COMMIT("INSERT INTO jdwload.batch", "COMMIT"),
    /// A batch's commit once the ledger holds a checkpoint.
    COMMIT_PAST_CHECKPOINT("INSERT INTO jdwload.batch", "COMMIT"),
    PREPARE("", "PREPARE TRANSACTION"),
    DECIDE("SET decided_attempt", "COMMIT"),
    LIST_PREPARED("", "SELECT gid FROM pg_prepared_xacts"),
    COMMIT_PREPARED("", "COMMIT PREPARED"),
    ANALYZE("", "ANALYZE \"public\""),
    CLOSE_BOOK("UPDATE jdwload.load SET state", "COMMIT"),
    FORGET("", "DELETE FROM jdwload.fence");

    private final String previousSql;
    private final String sql;

    Step(String previousSql, String sql) {
        this.previousSql = previousSql;
        this.sql = sql;
    }

    boolean isOn(Wire wire) {
        return wire.sql().contains(sql) && wire.previousSql().contains(previousSql);
    }

    boolean isBefore(Step other) {
        return compareTo(other) < 0;
    }

    /// How many times, at least, a load comes to this step.
    int timesIn(Scenario scenario) {
        boolean batched = scenario.mode() == Mode.FASTAPPEND;
        int transactions = scenario.lanes() * (batched ? Scenario.LEAST_BATCHES : 1);
        return switch (this) {
            case TAKE_TURN, OPEN_BOOK, ANALYZE, CLOSE_BOOK -> 1;
            case DECIDE -> scenario.isTwoPhase() ? 1 : 0;
            case MOVE_FENCE, LIST_PREPARED, FORGET -> scenario.distributions();
            case SEND_ROWS, END_COPY, ENTER_BATCH -> transactions;
            case END_STRAYS -> scenario.hasRefusals() && scenario.mode() != Mode.UPSERT ? 1 : 0;
            case DROP_STAGING -> scenario.hasRefusals() || scenario.mode() == Mode.UPSERT ? 1 : 0;
            case COMMIT -> scenario.isTwoPhase() ? 0 : transactions;
            case COMMIT_PAST_CHECKPOINT -> batched ? 1 : 0;
            case PREPARE, COMMIT_PREPARED -> scenario.isTwoPhase() ? transactions : 0;
        };
    }
}
