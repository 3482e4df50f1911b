package io.jdwload.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ShardedDatabaseTest {
    @Test
    void rowsOfAHashTableAreSpreadOverSeparateServers() {
        try (var database = ShardedDatabase.create(2)) {
            database.createHashTable("orders", "id int, note text", "id", "ALTER TABLE orders ADD PRIMARY KEY (id)");

            database.control().execute("INSERT INTO orders SELECT generate_series(1, 100)");

            assertThat(database.shards()).extracting(TestDatabase::port).doesNotHaveDuplicates();
            long first = database.shard(0).number("SELECT count(*) FROM orders");
            assertThat(first).isBetween(1L, 99L);
            assertThat(database.shard(1).number("SELECT count(*) FROM orders")).isEqualTo(100 - first);
            assertThatThrownBy(() -> database.control().execute("INSERT INTO orders VALUES (1)"))
                    .hasMessageContaining("orders_pkey");
        }
    }

    @Test
    void anAttachedPartitionKeepsItsRowsOnItsShard() {
        try (var database = ShardedDatabase.create(2)) {
            database.control().execute("CREATE TABLE sales (region text) PARTITION BY LIST (region)");
            database.attachPartition("sales", "north", "region text", 0, "FOR VALUES IN ('n')");
            database.attachPartition("sales", "elsewhere", "region text", 1, "DEFAULT");

            database.control().execute("INSERT INTO sales VALUES ('n'), ('s'), (NULL)");

            assertThat(database.shard(0).column("TABLE north")).containsExactly("n");
            assertThat(database.shard(1).column("TABLE elsewhere")).containsExactly("s", null);
        }
    }

    @Test
    void closingDropsADatabaseThatHoldsAPreparedTransaction() {
        TestDatabase database = TestDatabase.create();
        database.execute("BEGIN", "CREATE TABLE t ()", "PREPARE TRANSACTION 'left behind'");

        database.close();

        assertThat(database.server().database("postgres").column("SELECT datname FROM pg_database"))
                .doesNotContain(database.name());
    }
}
