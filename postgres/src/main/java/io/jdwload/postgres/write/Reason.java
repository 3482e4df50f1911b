package io.jdwload.postgres.write;

import io.jdwload.core.reject.RejectCode;
import java.util.List;

/// Why staged rows are refused.
record Reason(RejectCode code, String column, String problem) {
    /// Names the column when the constraint reads just one.
    static Reason of(RejectCode code, List<String> columns, String problem) {
        return new Reason(code, columns.size() == 1 ? columns.getFirst() : "", problem);
    }

    /// The form in which [Verdicts] keeps it.
    String sql() {
        return "ARRAY[%s, %s, %s]"
                .formatted(SqlText.literal(code.name()), SqlText.literal(column), SqlText.literal(problem));
    }
}
