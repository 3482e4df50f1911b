package io.jdwload.core.convert;

import io.jdwload.core.reject.RejectCode;

/// Why a record is no row. Bad records are ordinary input, so this carries no stack trace.
final class Unfit extends Exception {
    final String column;
    final RejectCode code;
    final String problem;

    Unfit(String column, RejectCode code, String problem) {
        super(problem, null, false, false);
        this.column = column;
        this.code = code;
        this.problem = problem;
    }

    /// The fault is in no one column.
    static Unfit record(RejectCode code, String problem) {
        return new Unfit("", code, problem);
    }
}
