package io.jdwload.postgres.create;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.session.Servers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// Makes a table, with its shards if it has any.
///
/// Every server's statements run in one transaction, and none commits until all have succeeded. The control server
/// commits last, so a table that exists is whole. A failure among the commits leaves only empty tables on some shards,
/// marked as this table's, and the next creation replaces them.
public final class Creation implements AutoCloseable {
    private static final long CREATION_LOCK = 0x6a64776c6f616443L; // "jdwloadC"

    private final Servers servers = new Servers();
    private final Login control;
    private final TableDesign design;
    private final List<Shard> shards;
    private final List<String> statements = new ArrayList<>();

    public Creation(Login control, TableDesign design, List<Shard> shards) {
        this.control = control;
        this.design = design;
        this.shards = shards;
    }

    /// Waits for other creations, and says whether the table is still missing.
    public boolean begin() {
        return servers.call(control, connection -> {
            Script script = new Script(connection, _ -> {});
            Sql.execute(connection, "SELECT pg_advisory_xact_lock(?)", CREATION_LOCK);
            return !exists(script);
        });
    }

    /// Runs the statements, to be committed or else rolled back by [#close].
    public void prepare(Objections objections) {
        List<Shard> ready = shards.stream()
                .filter(shard -> objections.check(() -> servers.run(
                        shard.login(), connection -> createShardTable(open(connection, shard.login()), shard))))
                .toList();
        objections.check(() -> servers.run(control, connection -> {
            Script script = open(connection, control);
            if (shards.isEmpty()) {
                script.run(design.storingTable());
            } else {
                new Links(script, control, design, shards).create(ready, objections);
            }
        }));
    }

    public void commit() {
        shards.forEach(shard -> servers.run(shard.login(), Connection::commit));
        servers.run(control, Connection::commit);
    }

    /// What has been run, as SQL without passwords.
    public String ddl() {
        return String.join("\n", statements);
    }

    private Script open(Connection connection, Login login) throws SQLException {
        if (!shards.isEmpty()) {
            statements.add("-- On " + login.address() + ", in the database " + login.database());
        }
        return new Script(connection, statements::add);
    }

    private void createShardTable(Script script, Shard shard) throws SQLException {
        TableName table = design.name();
        String mark = "A shard of %s on %s/%s".formatted(table, control.address(), control.database());
        if (!script.finds("SELECT FROM pg_namespace WHERE nspname = ?::name", table.schema())) {
            script.run("CREATE SCHEMA " + TableName.quote(table.schema()));
        } else if (exists(script)) {
            if (!isLeftOver(script, mark)) {
                throw Failure.failed("%s/%s already has a table %s. Drop it there, or choose another name in -T."
                        .formatted(shard.login().address(), shard.login().database(), table));
            }
            script.run("DROP TABLE " + table.quoted());
        }
        script.run(design.storingTable());
        script.run("COMMENT ON TABLE " + table.quoted() + " IS " + script.literal(mark));
    }

    private boolean isLeftOver(Script script, String mark) throws SQLException {
        String table = design.name().quoted();
        if (!script.finds("SELECT WHERE obj_description(?::text::regclass, 'pg_class') = ?", table, mark)) {
            return false;
        }
        Sql.execute(script.connection(), "LOCK TABLE " + table);
        return !script.finds("SELECT FROM " + table + " LIMIT 1");
    }

    private boolean exists(Script script) throws SQLException {
        return script.finds(
                "SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                        + " WHERE nspname = ?::name AND relname = ?::name",
                design.name().schema(),
                design.name().name());
    }

    @Override
    public void close() {
        servers.close();
    }
}
