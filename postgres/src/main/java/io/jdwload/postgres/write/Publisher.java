package io.jdwload.postgres.write;

import io.jdwload.core.RowCounts;
import java.sql.SQLException;
import java.util.Optional;

/// Moves staged rows into their table, in either of two ways that give the same result. The counts leave out the
/// rows that have [Verdicts].
///
/// Working in sets need not know every rule. It refuses only rows that are certain to fail, and then puts the rest
/// to the server at once. If they all go in, the result is exact; if not, everything is undone.
sealed interface Publisher permits Append, Upsert {
    /// The fast way. It may fail on a row, or give up by returning nothing.
    Optional<RowCounts> inSets(Staging staging) throws SQLException;

    /// The way that always works.
    RowCounts rowByRow(Staging staging) throws SQLException;
}
