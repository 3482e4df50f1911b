package io.jdwload.postgres.write;

import io.jdwload.core.row.Rows;
import io.jdwload.core.value.TextCopyRenderer;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/// Sends rows by a series of COPY statements. The driver sees a server's error only when a COPY ends, so the first
/// statements are short, and a load that is going to be refused finds out early.
final class CopyStream {
    static final long FIRST_STATEMENT_BYTES = 1 << 20;
    static final long ONE_STATEMENT = Long.MAX_VALUE;
    static final long LARGEST_STATEMENT_BYTES = 128 << 20;

    /// The signature, no flags, and no header extension.
    private static final byte[] BINARY_HEADER = {
        'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0
    };

    private static final byte[] BINARY_TRAILER = {-1, -1};

    private final Connection connection;
    private final String sql;
    private final @Nullable TextCopyRenderer renderer;
    private long statementBytes;
    private @Nullable CopyIn copy;
    private long sentBytes;
    private long storedRows;

    /// @param destination a table with its list of columns
    /// @param renderer for the text format, or null for binary
    CopyStream(
            Connection connection,
            String destination,
            @Nullable TextCopyRenderer renderer,
            boolean freeze,
            long firstStatementBytes) {
        this.connection = connection;
        this.sql = "COPY %s FROM STDIN (FORMAT %s, FREEZE %s)"
                .formatted(destination, renderer == null ? "binary" : "text", freeze);
        this.renderer = renderer;
        this.statementBytes = firstStatementBytes;
    }

    void write(Rows rows) throws SQLException {
        if (rows.count() == 0) {
            return;
        }
        if (copy == null) {
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
            if (renderer == null) {
                copy.writeToCopy(BINARY_HEADER, 0, BINARY_HEADER.length);
            }
        }
        if (renderer == null) {
            copy.writeToCopy(rows.bytes(), 0, rows.length());
        } else {
            int length = renderer.render(rows);
            copy.writeToCopy(renderer.bytes(), 0, length);
        }
        sentBytes += rows.length();
        if (sentBytes >= statementBytes) {
            endStatement();
            statementBytes = Math.min(2 * statementBytes, LARGEST_STATEMENT_BYTES);
        }
    }

    /// Frees the connection until the next write, and returns how many rows the server says it has stored so far.
    long flush() throws SQLException {
        endStatement();
        return storedRows;
    }

    private void endStatement() throws SQLException {
        if (copy != null) {
            if (renderer == null) {
                copy.writeToCopy(BINARY_TRAILER, 0, BINARY_TRAILER.length);
            }
            storedRows += copy.endCopy();
            copy = null;
            sentBytes = 0;
        }
    }
}
