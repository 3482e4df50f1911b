package io.jdwload.sandbox;

import static io.jdwload.sandbox.Sql.identifier;
import static io.jdwload.sandbox.Sql.literal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A control database whose partitions live in shard databases, reached through postgres_fdw.
///
/// Table names are plain and get quoted. Column lists, keys, bounds and `shardDdl` are SQL.
public class Sharding<D extends Database> {
    private final D control;
    private final List<D> shards;

    protected Sharding(D control, List<D> shards) {
        this.control = control;
        this.shards = List.copyOf(shards);
    }

    public D control() {
        return control;
    }

    public List<D> shards() {
        return shards;
    }

    public D shard(int index) {
        return shards.get(index);
    }

    /// What the control database calls a shard: `shard0`, `shard1` and so on.
    public static String foreignServer(int shardIndex) {
        return "shard" + shardIndex;
    }

    /// Creates `table`, hash-partitioned on `key`. Shard `i` keeps remainder `i` in a table of the same name, which
    /// the control database knows as the partition `table_i`. Each shard then runs `shardDdl`, say to add a key.
    public void createHashTable(String table, String columns, String key, String... shardDdl) {
        control.execute("CREATE TABLE %s (%s) PARTITION BY HASH (%s)".formatted(identifier(table), columns, key));
        for (int index = 0; index < shards.size(); index++) {
            createOnShard(index, table, columns, shardDdl);
            String bound = "FOR VALUES WITH (MODULUS %d, REMAINDER %d)".formatted(shards.size(), index);
            link(table, table + "_" + index, bound, index, table);
        }
    }

    /// Adds to the partitioned `table` a partition that lives on a shard, and has the name `partition` at both ends.
    /// `bound` is `FOR VALUES ...` or `DEFAULT`.
    public void attachPartition(
            String table, String partition, String columns, int shardIndex, String bound, String... shardDdl) {
        createOnShard(shardIndex, partition, columns, shardDdl);
        link(table, partition, bound, shardIndex, partition);
    }

    /// Makes the shards known to the control database, once.
    protected final void join() {
        List<String> statements = new ArrayList<>(List.of("CREATE EXTENSION postgres_fdw"));
        for (int index = 0; index < shards.size(); index++) {
            D shard = shards.get(index);
            String server = identifier(foreignServer(index));
            statements.add("CREATE SERVER %s FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host %s, port '%s', dbname %s)"
                    .formatted(server, literal(shard.host()), shard.port(), literal(shard.name())));
            statements.add("CREATE USER MAPPING FOR CURRENT_USER SERVER %s OPTIONS (user %s, password %s)"
                    .formatted(server, literal(shard.user()), literal(shard.password())));
        }
        control.execute(statements.toArray(String[]::new));
    }

    private void createOnShard(int index, String table, String columns, String[] shardDdl) {
        String create = "CREATE TABLE %s (%s)".formatted(identifier(table), columns);
        shard(index)
                .execute(Stream.concat(Stream.of(create), Stream.of(shardDdl)).toArray(String[]::new));
    }

    private void link(String table, String partition, String bound, int shardIndex, String remoteTable) {
        control.execute("CREATE FOREIGN TABLE %s PARTITION OF %s %s SERVER %s OPTIONS (table_name %s)"
                .formatted(
                        identifier(partition),
                        identifier(table),
                        bound,
                        identifier(foreignServer(shardIndex)),
                        literal(remoteTable)));
    }
}
