package io.jdwload.testkit;

import io.jdwload.sandbox.Sharding;
import java.util.List;
import java.util.stream.IntStream;

/// A fresh control database joined to fresh shard databases, each on a server of its own.
public final class ShardedDatabase extends Sharding<TestDatabase> implements AutoCloseable {
    private ShardedDatabase(TestDatabase control, List<TestDatabase> shards) {
        super(control, shards);
    }

    public static ShardedDatabase create(int shardCount) {
        var database = new ShardedDatabase(
                TestDatabase.create(),
                IntStream.rangeClosed(1, shardCount)
                        .mapToObj(TestDatabase::create)
                        .toList());
        database.join();
        return database;
    }

    @Override
    public void close() {
        control().close();
        shards().forEach(TestDatabase::close);
    }
}
