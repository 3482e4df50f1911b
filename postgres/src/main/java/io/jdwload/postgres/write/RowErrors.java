package io.jdwload.postgres.write;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.postgres.login.SqlFailures;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/// Which of a server's errors are the fault of a row.
final class RowErrors {
    /// A PL/pgSQL condition for an exception handler. Two states also stand for troubles that no row is to blame
    /// for, and only the words tell them apart; where those are translated, the load fails rather than rejects.
    static final String ROW_AT_FAULT = """
            SQLSTATE ~ '^(22|23|44|P0)'
            OR SQLSTATE = '54000' AND SQLERRM ~ '^(index row|row is too big|string is too long|number of array)'
            OR SQLSTATE = '42501' AND SQLERRM ~ '^new row violates row-level security'""";

    /// Input functions such as those of tsvector, hstore and PostGIS report bad text as a syntax or an internal
    /// error.
    private static final Pattern BAD_TEXT_STATES = Pattern.compile("^(42(?!501)...|XX000|54001)$");

    /// As [#ROW_AT_FAULT], for a statement that does nothing but read a value from its text.
    static final String TEXT_AT_FAULT = ROW_AT_FAULT + " OR SQLSTATE ~ '" + BAD_TEXT_STATES + "'";

    /// A view's check option, a missing privilege or a policy, and an operator that cannot be found by its name.
    private static final Set<String> OTHER_DOUBTFUL_STATES = Set.of("44000", "42501", "42883");

    private RowErrors() {}

    static boolean mayBeBadText(SQLException exception) {
        return BAD_TEXT_STATES.matcher(stateOf(exception)).matches();
    }

    /// Whether a statement over all the rows failed in a way that taking them one at a time may get past or
    /// explain.
    static boolean callsForRowByRow(SQLException exception) {
        return SqlFailures.refusesRow(exception) || OTHER_DOUBTFUL_STATES.contains(stateOf(exception));
    }

    private static String stateOf(SQLException exception) {
        return requireNonNullElse(exception.getSQLState(), "");
    }
}
