package io.jdwload.core.value;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.reject.RejectCode;

/// A field is not a value of its column's type. Bad rows are ordinary input, so this carries no stack trace.
public final class InvalidValue extends Exception {
    private final RejectCode code;

    InvalidValue(RejectCode code, String problem) {
        super(problem, null, false, false);
        this.code = code;
    }

    public RejectCode code() {
        return code;
    }

    /// One line that quotes the start of the value, such as `"3000000000" does not fit in integer`.
    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
