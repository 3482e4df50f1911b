package io.jdwload.postgres.write;

import io.jdwload.core.Failure;
import io.jdwload.core.LoadMode;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.write.TableTraits.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// Foresees what would keep a [BatchWriter] from its table, without writing to it or locking anyone out.
public final class Readiness {
    private static final String LACKING_COLUMNS = """
            SELECT name FROM unnest(?::text[]) AS name WHERE NOT has_column_privilege(?::text, name, ?::text)""";

    /// The sequences that the defaults of omitted columns draw on. An identity column needs no grant on its own.
    private static final String LACKING_SEQUENCES = """
            SELECT DISTINCT seqrelid::regclass::text
            FROM pg_attrdef d
            JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
            JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid AND refclassid = 'pg_class'::regclass
            JOIN pg_sequence ON seqrelid = refobjid
            WHERE adrelid = ?::text::regclass AND attname <> ALL (?::name[])
              AND NOT has_sequence_privilege(seqrelid, 'USAGE, UPDATE')""";

    private final Connection connection;
    private final Login login;
    private final WritePlan plan;
    private final TableTraits traits;
    private final Objections objections;

    public Readiness(Connection connection, Login login, WritePlan plan, Objections objections) throws SQLException {
        this.connection = connection;
        this.login = login;
        this.plan = plan;
        this.traits = TableTraits.inspect(connection, plan.table());
        this.objections = objections;
    }

    /// @param stagesInLedger whether the role may, or will once the ledger is made, create tables in its schema
    public void check(boolean stagesInLedger) throws SQLException {
        String[] loaded = plan.columnNames().toArray(String[]::new);
        for (String sequence : Sql.list(
                connection,
                row -> row.getString(1),
                LACKING_SEQUENCES,
                plan.table().quoted(),
                loaded)) {
            askFor("USAGE ON SEQUENCE " + sequence);
        }
        if (!stagesInLedger && (plan.staged() || !traits.allowsCopy())) {
            ask(_ -> Scratch.open(connection, plan));
        }
        switch (plan.mode()) {
            case LoadMode.Append _ -> {}
            case LoadMode.Reload _ -> ask(_ -> Clearing.checkPossible(connection, plan.table(), traits));
            case LoadMode.Upsert upsert -> {
                checkGrants(upsert);
                ask(_ -> UpsertTerms.of(plan, upsert, StagedColumn.of(connection, plan)));
            }
        }
        if (traits.has(Trait.REMOTE) && traits.has(Trait.MAY_SELECT)) {
            // postgres_fdw logs in to each server as the scan starts.
            ask(_ -> Sql.execute(connection, "SELECT FROM " + plan.table().quoted() + " LIMIT 0"));
        }
    }

    private void checkGrants(LoadMode.Upsert upsert) throws SQLException {
        List<String> key = plan.columnNames(upsert.keyColumns());
        List<String> updated = plan.columnNames(upsert.updateColumns());
        List<String> lacking = new ArrayList<>();
        if (lacks("SELECT", key) || lacks("SELECT", updated)) {
            lacking.add("SELECT");
        }
        if (lacks("UPDATE", updated) || !mayLock()) {
            lacking.add("UPDATE");
        }
        if (!lacking.isEmpty()) {
            askFor(String.join(", ", lacking) + " ON " + plan.table().quoted());
        }
    }

    private boolean lacks(String privilege, List<String> columns) throws SQLException {
        String[] names = columns.toArray(String[]::new);
        return Sql.first(
                        connection,
                        row -> row.getString(1),
                        LACKING_COLUMNS,
                        names,
                        plan.table().quoted(),
                        privilege)
                .isPresent();
    }

    /// A lock that keeps other writers out takes a grant on the whole table.
    private boolean mayLock() throws SQLException {
        return TableLock.neededBy(plan, traits) != TableLock.SHARE_ROW_EXCLUSIVE
                || Sql.one(
                        connection,
                        row -> row.getBoolean(1),
                        "SELECT has_table_privilege(?::text, 'UPDATE, DELETE, TRUNCATE')",
                        plan.table().quoted());
    }

    private void askFor(String grant) {
        objections.raise(Failure.failed("%s: The load needs a grant. Have the owner run: GRANT %s TO %s"
                .formatted(login, grant, TableName.quote(login.user()))));
    }

    /// The writer's own refusals do not say which server they are about.
    private void ask(Servers.Action step) {
        try {
            step.on(connection);
        } catch (Failure refusal) {
            objections.raise(new Failure(refusal.kind(), login + ": " + refusal.getMessage()));
        } catch (SQLException e) {
            objections.raise(SqlFailures.of(e, login));
        }
    }
}
