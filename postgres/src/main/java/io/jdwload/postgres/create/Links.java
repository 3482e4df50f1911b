package io.jdwload.postgres.create;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.table.NewNames;
import io.jdwload.core.table.TableName;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.SqlFailures;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/// The control server's side of a sharded table: postgres_fdw, the foreign servers, and the partitions on them.
record Links(Script script, Login control, TableDesign design, List<Shard> shards) {
    /// The password travels as a parameter, and the handler keeps the statement out of any error, so that the server
    /// does not log it with its DDL.
    private static final String CREATE_MAPPING = """
            DO $$ BEGIN
                EXECUTE format('CREATE USER MAPPING FOR CURRENT_USER SERVER %I OPTIONS (user %L%s)',
                    current_setting('jdwload.server'), current_setting('jdwload.role'),
                    ', password ' || quote_literal(nullif(current_setting('jdwload.password'), '')));
            EXCEPTION WHEN OTHERS THEN
                RAISE '%', SQLERRM USING ERRCODE = SQLSTATE;
            END $$""";

    private static final String MAPPING =
            "SELECT FROM pg_user_mappings WHERE srvname = ?::name AND (umuser = 0 OR usename = current_user)";

    /// @param ready the shards that we could log in to ourselves
    void create(List<Shard> ready, Objections objections) throws SQLException {
        Function<SQLException, Failure> asItIs = e -> SqlFailures.of(e, control);
        boolean hasTable = script.attempt(objections, asItIs, () -> script.run(design.partitionedTable()));
        boolean hasServers = script.attempt(objections, asItIs, this::createServers);
        if (hasTable && hasServers) {
            script.attempt(objections, asItIs, this::createPartitions);
            for (Shard shard : ready) {
                script.attempt(objections, e -> cannotLogIn(shard, e), () -> tryLogin(shard));
            }
        }
    }

    private void createServers() throws SQLException {
        if (!script.finds("SELECT FROM pg_extension WHERE extname = 'postgres_fdw'")) {
            script.run("CREATE EXTENSION postgres_fdw");
        }
        for (Shard shard : shards) {
            if (!shard.known()) {
                createServer(shard);
            }
            if (!script.finds(MAPPING, shard.foreignServer())) {
                createMapping(shard);
            }
        }
    }

    private void createPartitions() throws SQLException {
        for (int index = 0; index < shards.size(); index++) {
            createPartition(shards.get(index), index);
        }
    }

    /// Has the control server log in to a shard, and import nothing. Without that login nobody could read the table.
    private void tryLogin(Shard shard) throws SQLException {
        Sql.execute(
                script.connection(),
                "IMPORT FOREIGN SCHEMA pg_catalog LIMIT TO (jdwload) FROM SERVER %s INTO %s"
                        .formatted(
                                TableName.quote(shard.foreignServer()),
                                TableName.quote(design.name().schema())));
    }

    private static Failure cannotLogIn(Shard shard, SQLException cause) {
        return Failure.failed(
                "The control server cannot log in to the shard %s: %s Check the user mapping and the shard's pg_hba.conf, and name it in --shards as the control server knows it."
                        .formatted(shard.address(), SqlFailures.causeOf(cause)));
    }

    private void createServer(Shard shard) throws SQLException {
        String sslMode = shard.login().sslMode();
        script.run("CREATE SERVER %s FOREIGN DATA WRAPPER postgres_fdw\n    OPTIONS (host %s, port '%s', dbname %s%s)"
                .formatted(
                        TableName.quote(shard.foreignServer()),
                        script.literal(shard.address().host()),
                        shard.address().port(),
                        script.literal(shard.login().database()),
                        sslMode.equals("prefer") ? "" : ", sslmode " + script.literal(sslMode)));
    }

    private void createMapping(Shard shard) throws SQLException {
        Login login = shard.login();
        script.show("CREATE USER MAPPING FOR CURRENT_USER SERVER %s OPTIONS (user %s%s)"
                .formatted(
                        TableName.quote(shard.foreignServer()),
                        script.literal(login.user()),
                        login.password() == null ? "" : ", password '********'"));
        Sql.execute(
                script.connection(),
                "SELECT set_config('jdwload.server', ?, true), set_config('jdwload.role', ?, true),"
                        + " set_config('jdwload.password', ?, true)",
                shard.foreignServer(),
                login.user(),
                requireNonNullElse(login.password(), ""));
        Sql.execute(script.connection(), CREATE_MAPPING);
    }

    private void createPartition(Shard shard, int index) throws SQLException {
        TableName table = design.name();
        script.run("""
                CREATE FOREIGN TABLE %s PARTITION OF %s FOR VALUES WITH (MODULUS %s, REMAINDER %s)
                    SERVER %s OPTIONS (schema_name %s, table_name %s)""".formatted(
                        new TableName(table.schema(), NewNames.fit(table.name(), "_shard" + index)).quoted(),
                        table.quoted(),
                        shards.size(),
                        index,
                        TableName.quote(shard.foreignServer()),
                        script.literal(table.schema()),
                        script.literal(table.name())));
    }
}
