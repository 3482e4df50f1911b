package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.postgres.login.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/// Tables that live and die inside the transaction, so that neither a crash nor a connection pooler can meet them.
final class Scratch {
    private final Connection connection;
    private final boolean temporary;
    private final String prefix = uniqueName() + "_";
    private final List<String> tables = new ArrayList<>();

    private Scratch(Connection connection, boolean temporary) {
        this.connection = connection;
        this.temporary = temporary;
    }

    static Scratch open(Connection connection, WritePlan plan) throws SQLException {
        if (plan.willPrepare()) {
            return new Scratch(connection, false);
        }
        return Sql.one(
                connection,
                row -> {
                    if (!row.getBoolean("temporary") && !row.getBoolean("unlogged")) {
                        throw Failure.failed(
                                "Loading %s needs a staging table, and the role may not create one. Grant it TEMPORARY on the database."
                                        .formatted(plan.table()));
                    }
                    return new Scratch(connection, row.getBoolean("temporary"));
                },
                """
                SELECT has_database_privilege(current_database(), 'TEMPORARY') AS temporary,
                       has_schema_privilege(to_regnamespace('jdwload'), 'CREATE') AS unlogged""");
    }

    static String uniqueName() {
        return "jdwload_" + UUID.randomUUID().toString().replace("-", "");
    }

    /// Returns the new table's name as SQL.
    ///
    /// @param definition what follows the name in CREATE TABLE
    String create(String definition) throws SQLException {
        String table = (temporary ? "pg_temp." : "jdwload.") + prefix + tables.size();
        tables.add(table);
        Sql.execute(connection, "CREATE %s TABLE %s %s".formatted(temporary ? "TEMP" : "UNLOGGED", table, definition));
        return table;
    }

    /// Some may have gone already, with a savepoint.
    void dropAll() throws SQLException {
        Sql.execute(connection, "DROP TABLE IF EXISTS " + String.join(", ", tables));
    }
}
