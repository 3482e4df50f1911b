package io.jdwload.bench;

import static io.jdwload.bench.Lineitem.TABLE;

import io.jdwload.sandbox.Database;
import io.jdwload.sandbox.Programs;
import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.SandboxException;
import io.jdwload.sandbox.Sharding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// The servers that every contender loads: sets the table up for each run, and judges what the run left.
final class Testbed {
    /// A production server's: fully durable, with enough WAL that no checkpoint starts during a run at scale 1.
    static final Map<String, String> SETTINGS = Map.of(
            "shared_buffers", "1GB",
            "maintenance_work_mem", "512MB",
            "work_mem", "64MB",
            "max_wal_size", "8GB",
            "min_wal_size", "2GB",
            "checkpoint_timeout", "30min");

    static final int SHARD_COUNT = 2;

    private final Sandbox sandbox;
    private final DataFiles files;
    private final Map<Dataset, Checksum> expected = new EnumMap<>(Dataset.class);

    Testbed(Sandbox sandbox, DataFiles files) {
        this.sandbox = sandbox;
        this.files = files;
        // An empty table that lets any server compute where a key belongs.
        onEveryServer("CREATE TABLE routing (key bigint) PARTITION BY HASH (key)");
        for (int shard = 0; shard < SHARD_COUNT; shard++) {
            // By default postgres_fdw makes a round trip per row, which would be an unfair baseline.
            sandbox.control()
                    .execute("ALTER SERVER " + Sharding.foreignServer(shard) + " OPTIONS (ADD batch_size '1000')");
        }
    }

    Sandbox sandbox() {
        return sandbox;
    }

    DataFiles files() {
        return files;
    }

    /// Starts the workers on first use, and then leaves them running.
    String workerAddresses() {
        if (sandbox.workers().isEmpty()) {
            sandbox.startWorkers(List.of(Loaders.LAUNCHER));
        }
        return sandbox.workerAddresses();
    }

    /// Makes a fresh table for the job, and leaves the servers nothing to catch up on.
    void prepare(Job job) {
        onEveryServer("DROP TABLE IF EXISTS " + TABLE);
        if (job.sharded()) {
            sandbox.createHashTable(TABLE, Lineitem.COLUMNS, Lineitem.SHARD_KEY);
        } else {
            sandbox.control()
                    .execute("CREATE TABLE %s (%s)"
                            .formatted(TABLE, job.after().shape().columns()));
        }
        List<Database> holders = job.sharded() ? sandbox.shards() : List.of(sandbox.control());
        if (job.before() != Dataset.NOTHING) {
            psql(Psql.copy(TABLE, job.before().shape(), files.whole(job.before())));
            holders.forEach(database -> database.execute("VACUUM ANALYZE " + TABLE));
        }
        if (job.primaryKey()) {
            holders.forEach(database -> database.execute(Lineitem.ADD_PRIMARY_KEY));
        }
        onEveryServer("CHECKPOINT");
    }

    /// Fails unless the table holds exactly the job's result, with each row on the shard where it belongs.
    void verify(Job job) {
        Checksum wanted = expected.computeIfAbsent(job.after(), this::checksumAsCopyLoadsIt);
        Checksum found = job.sharded() ? checksumOfShards() : Checksum.of(sandbox.control(), TABLE);
        if (!found.equals(wanted)) {
            throw new SandboxException("Wrong result: found " + found + " instead of " + wanted);
        }
    }

    List<List<String>> copyToEachShard(Dataset input) {
        return IntStream.range(0, SHARD_COUNT)
                .mapToObj(shard -> {
                    List<String> command = new ArrayList<>(Psql.copy(TABLE, input.shape(), rowsOfShard(input, shard)));
                    command.add("--port=" + sandbox.shard(shard).port());
                    return List.copyOf(command);
                })
                .toList();
    }

    private Checksum checksumOfShards() {
        Checksum total = Checksum.EMPTY;
        for (int shard = 0; shard < SHARD_COUNT; shard++) {
            if (sandbox.shard(shard).number("SELECT count(*) FROM " + TABLE + " WHERE NOT " + belongsOn(shard)) > 0) {
                throw new SandboxException("Wrong result: " + Sharding.foreignServer(shard) + " has others' rows");
            }
            total = total.plus(Checksum.of(sandbox.shard(shard), TABLE));
        }
        return total;
    }

    private Checksum checksumAsCopyLoadsIt(Dataset dataset) {
        loadReference(dataset);
        Checksum checksum = Checksum.of(sandbox.control(), "reference");
        sandbox.control().execute("DROP TABLE reference");
        return checksum;
    }

    private Path rowsOfShard(Dataset dataset, int shard) {
        return files.cached(dataset + "-shard-" + shard + "-of-" + SHARD_COUNT, file -> {
            loadReference(dataset);
            psql(Psql.run(Psql.copyTo("SELECT * FROM reference WHERE " + belongsOn(shard), file)));
            sandbox.control().execute("DROP TABLE reference");
        });
    }

    private void loadReference(Dataset dataset) {
        psql(Psql.run(
                "CREATE UNLOGGED TABLE reference (" + dataset.shape().columns() + ")",
                Psql.copyFrom("reference", dataset.shape(), files.whole(dataset))));
    }

    private static String belongsOn(int shard) {
        return "satisfies_hash_partition('routing'::regclass, %d, %d, %s)"
                .formatted(SHARD_COUNT, shard, Lineitem.SHARD_KEY);
    }

    private void psql(List<String> command) {
        Programs.run("set the benchmark up", sandbox.client(command));
    }

    private void onEveryServer(String sql) {
        sandbox.control().execute(sql);
        sandbox.shards().forEach(shard -> shard.execute(sql));
    }
}
