package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What the ways of reading need from the rest of a load: a server's zones, routing, and the reject files.
class ReadingLoadsTest {
    @TempDir
    Path directory;

    @Test
    void datesAndTimesDependOnTheFlagsAndNotOnTheMachine() {
        try (Warehouse warehouse =
                new Warehouse(Warehouse.Kind.PLAIN, directory).table("id int, ts timestamptz, d date", "id")) {
            warehouse
                    .load(
                            "1,2024-03-31 02:30:00,03/04/2024\n2,27.10.2024 02:30:00,03/04/2024\n",
                            "--timezone",
                            "Europe/Berlin",
                            "-D",
                            "dmy")
                    .exits(0);

            assertThat(warehouse.control().column("SELECT concat(ts AT TIME ZONE 'UTC', ' ', d) FROM t ORDER BY id"))
                    .containsExactly("2024-03-31 01:30:00 2024-04-03", "2024-10-27 01:30:00 2024-04-03");
        }
    }

    @Test
    void aConstantIsRoutedLikeAnyValue() {
        try (Warehouse warehouse = new Warehouse(Warehouse.Kind.SHARDED, directory).table("k int, v text", "k")) {
            for (int key : List.of(1, 3)) {
                warehouse.load("v" + key + "\n", "--set", "k=" + key).exits(0);

                assertThat(warehouse.control().column("SELECT v FROM t WHERE k = " + key))
                        .containsExactly("v" + key);
            }
            assertThat(warehouse.stores()).allMatch(shard -> shard.number("SELECT count(*) FROM t") == 1);
        }
    }

    @Test
    void rejectsStayInTheEncodingOfTheirSourceWhoeverRefusedThem() throws IOException {
        try (Warehouse warehouse = new Warehouse(Warehouse.Kind.PLAIN, directory).keyedTable()) {
            Path first = Files.writeString(directory.resolve("a"), "\uFEFFid|v\r\n1|Ċ\r\n1|ポ\r\nx|é", UTF_16LE);
            Path second = Files.writeString(directory.resolve("b"), "\uFEFFid|v\r\ny|Ċ\r\n2|b\r\n", UTF_16LE);

            warehouse
                    .load(first, "-i", second.toString(), "-e", "UTF16", "-rv", "3")
                    .exits(0)
                    .says("UTF-16LE");

            assertThat(warehouse.rows()).containsExactly("(1,Ċ)", "(2,b)");
            assertThat(warehouse.reasons()).containsExactly("3 DUPLICATE_KEY", "4 INVALID_VALUE", "2 INVALID_VALUE");
            assertThat(Files.readString(warehouse.bad(), UTF_16LE)).isEqualTo("\uFEFFid|v\r\n1|ポ\r\nx|é\ny|Ċ\r\n");
        }
    }
}
