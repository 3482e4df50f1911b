package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.jdwload.cli.Warehouse.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RejectsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void rejectsAreKeptByteForByteUnderTheHeaderAndLoadOnceCorrected(Kind kind) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            warehouse
                    .load(
                            "\uFEFFid,v\r\n1,a\r\nx2,\"two\r\nlines\"\r\n3,c\r\n1,again\r\nx4,last",
                            "-rv",
                            "3",
                            "--chunk-bytes",
                            "9")
                    .exits(0)
                    .says("5 read = 2 loaded + 3 rejected", "input.csv:3: column \"id\"", "INVALID_VALUE");
            assertThat(Files.readString(warehouse.bad()))
                    .isEqualTo("\uFEFFid,v\r\nx2,\"two\r\nlines\"\r\n1,again\r\nx4,last");
            assertThat(warehouse.reasons()).containsExactly("3 INVALID_VALUE", "6 DUPLICATE_KEY", "7 INVALID_VALUE");

            String corrected =
                    Files.readString(warehouse.bad()).replace("x", "").replace("1,", "5,");
            warehouse.load(warehouse.file("t.bad", corrected)).exits(0);

            assertThat(warehouse.control().column("SELECT id FROM t ORDER BY id"))
                    .containsExactly("1", "2", "3", "4", "5");
            assertThat(Files.readString(warehouse.bad()))
                    .as("an input is never moved")
                    .isEqualTo(corrected);
            warehouse.assertTidy();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PLAIN,append",
        "PLAIN,fastappend",
        "PLAIN,reload",
        "SHARDED,append",
        "SHARDED,fastappend",
        "SHARDED,reload"
    })
    void aLimitOfZeroCommitsNothingAndALimitOfOneLoadsTheRest(Kind kind, String mode) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory).keyedTable()) {
            warehouse.load("1,a\nx,b\n", "-M", mode).exits(3).says("Too many rejects", "Nothing was committed");
            assertThat(warehouse.rows()).isEmpty();
            assertThat(warehouse.bad()).hasContent("x,b\n");
            warehouse.assertTidy();

            warehouse.load("1,a\nx,b\n", "-M", mode, "-rv", "1").exits(0);
            assertThat(warehouse.rows()).containsExactly("(1,a)");
        }
    }

    @ParameterizedTest
    @CsvSource({"PLAIN,''", "PLAIN,DEFERRABLE INITIALLY DEFERRED", "SHARDED,''", "SHARDED,DEFERRABLE INITIALLY DEFERRED"
    })
    void foreignKeyRejectsHaveTheirLineAndConstraint(Kind kind, String deferral) throws IOException {
        try (Warehouse warehouse = new Warehouse(kind, directory)
                .table(
                        "id int, p int",
                        "id",
                        "CREATE TABLE p (id int PRIMARY KEY); INSERT INTO p VALUES (1)",
                        "ALTER TABLE t ADD PRIMARY KEY (id), ADD CONSTRAINT to_p FOREIGN KEY (p) REFERENCES p "
                                + deferral)) {
            warehouse.load("1,1\n2,9\nx,1\n4,1\n5,8\n", "-rv", "3").exits(0).says("to_p");
            assertThat(warehouse.rows()).containsExactly("(1,1)", "(4,1)");
            assertThat(warehouse.reasons())
                    .containsExactly("2 FOREIGN_KEY_VIOLATION", "3 INVALID_VALUE", "5 FOREIGN_KEY_VIOLATION");
            warehouse.assertTidy();
        }
    }

    @Test
    void aCleanLoadWritesNoRejectFilesAndMovesOldOnesAside() throws IOException {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            warehouse.load("1,a\nx,first\n", "-rv", "1").exits(0);
            warehouse.load("2,a\nx,second\n", "-rv", "1").exits(0).says("Moved");
            warehouse.load("3,a\n").exits(0);

            assertThat(warehouse.bad()).doesNotExist();
            List<String> kept = new ArrayList<>();
            try (var files = Files.newDirectoryStream(directory, "t.bad.*[0-9]")) {
                for (Path file : files) {
                    kept.add(Files.readString(file));
                    assertThat(Path.of(file + ".reason")).exists();
                }
            }
            assertThat(kept).containsExactlyInAnyOrder("x,first\n", "x,second\n");
        }
    }

    @Test
    void sourcesShareARejectFileOnlyIfTheyShareALayout() throws IOException {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            Path swapped = warehouse.file("b.csv", "v,id\nb,2\nb,y\n");
            Path alike = warehouse.file("c.csv", "id,v\n3,c\nz,c\n");
            warehouse
                    .load(
                            warehouse.file("a.csv", "id,v\n1,a\nx,a"),
                            "-i",
                            swapped.toString(),
                            "-i",
                            alike.toString(),
                            "-rv",
                            "3")
                    .exits(0);

            assertThat(Files.readString(warehouse.bad())).isEqualTo("id,v\nx,a\nz,c\n");
            assertThat(Files.readString(directory.resolve("t.bad.2"))).isEqualTo("v,id\nb,y\n");
        }
    }

    @ParameterizedTest
    @CsvSource({"10,1000,0", "9.9,1000,3", "10,10,3", "50,20,0", "49,20,3"})
    void aPercentageIsCheckedAfterEachSampleAndAtTheEnd(String percent, String sample, int exitCode) {
        try (Warehouse warehouse = new Warehouse(Kind.PLAIN, directory).keyedTable()) {
            String input = Warehouse.records(0, 1) + "x,bad\n".repeat(9) + Warehouse.records(1, 10) + "x,bad\n"
                    + Warehouse.records(10, 90);
            warehouse
                    .load(input, "-t", ",", "-rt", "percentage", "-rv", percent, "-rs", sample)
                    .exits(exitCode);
            assertThat(warehouse.rows()).hasSize(exitCode == 0 ? 90 : 0);
        }
    }

    @Test
    void theReportSaysWhatWasCommittedAndWhatToRunNext() throws IOException {
        try (Warehouse warehouse = new Warehouse(Kind.SHARDED, directory).keyedTable()) {
            Path report = directory.resolve("report.json");
            warehouse
                    .load(
                            "1,a\nx,b\n",
                            "--report",
                            report.toString(),
                            "-P",
                            warehouse.control().password())
                    .exits(3);
            JsonObject failed = Run.json(report);
            assertThat(failed.get("committed").getAsString()).isEqualTo("none");
            assertThat(failed.get("nextCommand").getAsString())
                    .startsWith("jdwload ")
                    .contains("input.csv");
            assertThat(Files.readString(report) + warehouse.control().column("SELECT l::text FROM jdwload.load l"))
                    .doesNotContain(warehouse.control().password());

            warehouse
                    .load("1,a\nx,b\n", "--report", report.toString(), "-rv", "1")
                    .exits(0);
            JsonObject done = Run.json(report);
            assertThat(done.get("committed").getAsString()).isEqualTo("all");
            assertThat(done.get("records"))
                    .hasToString("{\"read\":2,\"loaded\":1,\"rejected\":1,\"superseded\":0,\"filtered\":0}");
            assertThat(done.getAsJsonArray("distributions")).hasSize(2);
        }
    }
}
