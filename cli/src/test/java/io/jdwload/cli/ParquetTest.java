package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// The files are written by Apache's own library.
class ParquetTest extends WithPlainWarehouse {
    private static final String KEYED = "required int32 id; optional binary v (STRING);";

    private Path write(String fields, CompressionCodecName codec, int rows, ObjIntConsumer<Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Path file = directory.resolve("part-" + UUID.randomUUID());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withCompressionCodec(codec)
                .withRowGroupRowCountLimit(3_000)
                .build()) {
            for (int index = 0; index < rows; index++) {
                Group row = new SimpleGroup(schema);
                fill.accept(row, index);
                writer.write(row);
            }
        }
        return file;
    }

    private Path write(String fields, int rows, ObjIntConsumer<Group> fill) throws IOException {
        return write(fields, CompressionCodecName.SNAPPY, rows, fill);
    }

    private static Binary bytes(String hex) {
        return Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
    }

    private record Case(String parquetType, Object value, String columnType, String expected) {}

    @Test
    void everyTypeArrivesExactly() throws IOException {
        Binary big =
                Binary.fromConstantByteArray(new BigInteger("-12345678901234567890123456789012345678").toByteArray());
        List<Case> cases = List.of(
                new Case("boolean %s", true, "bool", "true"),
                new Case("int64 %s", Long.MIN_VALUE, "bigint", "-9223372036854775808"),
                new Case("int32 %s (INTEGER(32,false))", -1, "bigint", "4294967295"),
                new Case("int64 %s (INTEGER(64,false))", -1L, "numeric", "18446744073709551615"),
                new Case("int32 %s (DECIMAL(9,4))", -5, "numeric", "-0.0005"),
                new Case("binary %s (DECIMAL(38,10))", big, "numeric", "-1234567890123456789012345678.9012345678"),
                new Case("fixed_len_byte_array(2) %s (DECIMAL(4,2))", bytes("ff9c"), "numeric", "-1.00"),
                new Case("float %s", 0.1f, "real", "0.1"),
                new Case("float %s", 0.1f, "float8", "0.10000000149011612"),
                new Case("double %s", -0.0, "float8", "-0"),
                new Case("double %s", Double.MAX_VALUE, "float8", "1.7976931348623157e+308"),
                new Case("double %s", Double.NEGATIVE_INFINITY, "float8", "-Infinity"),
                new Case("double %s", Double.NaN, "float8", "NaN"),
                new Case("double %s", 12_345_678.0, "int", "12345678"),
                new Case("int32 %s (DATE)", -719_529, "date", "0002-12-31 BC"),
                new Case("int64 %s (TIME(MICROS,true))", 3_723_000_400L, "time", "01:02:03.0004"),
                new Case("int64 %s (TIMESTAMP(MICROS,false))", -1L, "timestamp", "1969-12-31 23:59:59.999999"),
                new Case("int64 %s (TIMESTAMP(MILLIS,true))", 1L, "timestamptz", "1970-01-01 00:00:00.001+00"),
                new Case("int64 %s (TIMESTAMP(NANOS,false))", 1_000L, "timestamptz", "1969-12-31 15:00:00.000001+00"),
                new Case(
                        "int96 %s",
                        new NanoTime(2_440_589, 1_000).toBinary(), "timestamptz", "1970-01-02 00:00:00.000001+00"),
                new Case(
                        "fixed_len_byte_array(12) %s (INTERVAL)",
                        bytes("010000000200000003000000"), "interval", "1 mon 2 days 00:00:00.003"),
                new Case(
                        "fixed_len_byte_array(16) %s (UUID)",
                        bytes("f0".repeat(16)), "uuid", "f0f0f0f0-f0f0-f0f0-f0f0-f0f0f0f0f0f0"),
                new Case("binary %s", bytes("00ff5c"), "bytea", "\\x00ff5c"),
                new Case("binary %s", bytes(""), "bytea", "\\x"),
                new Case("binary %s", "unmarked", "text", "unmarked"),
                new Case("binary %s (STRING)", "\\x41", "bytea", "\\x5c783431"),
                new Case("binary %s (STRING)", "", "text", ""),
                new Case("binary %s (STRING)", "\\N|\"a\",\r\n😀", "text", "\\N|\"a\",\r\n😀"),
                new Case("binary %s (JSON)", "{\"a\":\n1.0}", "json", "{\"a\":\n1.0}"));
        StringBuilder fields = new StringBuilder("required int32 id;");
        StringBuilder columns = new StringBuilder("id int");
        for (int index = 0; index < cases.size(); index++) {
            fields.append("optional " + cases.get(index).parquetType().formatted("c" + index) + ";");
            columns.append(", c" + index + " " + cases.get(index).columnType());
        }
        warehouse.table(columns.toString(), "id");
        Path file = write(fields.toString(), 2, (row, id) -> {
            row.add(0, id);
            for (int field = 1; id == 1 && field <= cases.size(); field++) {
                add(row, field, cases.get(field - 1).value());
            }
        });

        warehouse.load(file, "--timezone", "Asia/Tokyo").exits(0).says("Parquet");

        for (int index = 0; index < cases.size(); index++) {
            Case each = cases.get(index);
            String query = "SELECT coalesce((c%d::text = $$%s$$::%s::text)::text, 'null') FROM t ORDER BY id";
            assertThat(warehouse.control().column(query.formatted(index, each.expected(), each.columnType())))
                    .as(each.toString())
                    .containsExactly("null", "true");
        }
    }

    private static void add(Group row, int field, Object value) {
        switch (value) {
            case Boolean flag -> row.add(field, flag);
            case Integer number -> row.add(field, number.intValue());
            case Long number -> row.add(field, number.longValue());
            case Float number -> row.add(field, number.floatValue());
            case Double number -> row.add(field, number.doubleValue());
            case Binary bytes -> row.add(field, bytes);
            default -> row.add(field, value.toString());
        }
    }

    @Test
    void nestedValuesBecomeJson() throws IOException {
        warehouse.table("id int, s jsonb, m jsonb, old jsonb", "id");
        Path file = write("""
                required int32 id;
                optional group s {
                  optional group l (LIST) { repeated group list { optional group element { required int32 n; } } }
                  optional binary t (STRING);
                }
                optional group m (MAP) { repeated group key_value { required binary key (STRING); optional double value; } }
                repeated int32 old;""", 3, (row, id) -> {
            row.add("id", id);
            if (id == 1) {
                row.addGroup("s").addGroup("l");
                row.addGroup("m");
            } else if (id == 2) {
                Group list = row.addGroup("s").append("t", "x").addGroup("l");
                list.addGroup("list");
                list.addGroup("list").addGroup("element").add("n", 7);
                Group map = row.addGroup("m");
                map.addGroup("key_value").add("key", "a");
                map.addGroup("key_value").append("key", "b").add("value", 0.5);
                row.append("old", 1).add("old", 2);
            }
        });
        warehouse.load(file).exits(0);
        assertThat(warehouse.control().column("SELECT concat_ws(' ', s, m, old) FROM t ORDER BY id"))
                .containsExactly(
                        "[]",
                        "{\"l\": [], \"t\": null} {} []",
                        "{\"l\": [null, {\"n\": 7}], \"t\": \"x\"} {\"a\": null, \"b\": 0.5} [1, 2]");
    }

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "ZSTD", "LZ4_RAW"})
    void rowsKeepTheirOrderAcrossBatchesAndRowGroups(CompressionCodecName codec) throws IOException {
        warehouse.keyedTable();
        Path file = write(
                KEYED,
                codec,
                10_000,
                (row, index) -> row.append("id", index % 7).add("v", "row " + index));
        warehouse.load(file, "-M", "upsert").exits(0).says("9,993 superseded");
        assertThat(warehouse.control().column("SELECT min(v) FROM t")).containsExactly("row 9993");
    }

    @Test
    void aRejectNamesItsRowAndLoadsOnceCorrected() throws IOException {
        warehouse.keyedTable();
        Path file = write(
                KEYED,
                5_000,
                (row, index) -> row.append("id", index == 4_000 ? 0 : index).add("v", bytes(index == 9 ? "ff" : "61")));
        warehouse.load(file, "-rv", "2").exits(0);
        assertThat(warehouse.reasons()).containsExactly("10 INVALID_ENCODING", "4001 DUPLICATE_KEY");

        String corrected = new String(Files.readAllBytes(warehouse.bad()), UTF_8).replace(":0,", ":4000,");
        warehouse
                .load(warehouse.file("fixed", corrected), "--format", "parquet")
                .exits(0);
        assertThat(warehouse.control().column("SELECT count(*) FROM t")).containsExactly("5000");
    }

    @Test
    void aShardedLoadThatStoppedPartWayResumesWithEachRowOnce() throws IOException {
        Path file = write(KEYED, 4_000, (row, index) -> row.add("id", index == 3_900 ? 0 : index));
        try (Warehouse sharded = new Warehouse(Warehouse.Kind.SHARDED, directory).keyedTable()) {
            sharded.load(file, "-M", "fastappend", "-b", "400", "--chunk-bytes", "500")
                    .exits(3)
                    .says("Part was committed");
            sharded.load(file, "-M", "fastappend", "-rv", "1").exits(0).says("Resumed", "3,999 loaded + 1 rejected");
            assertThat(sharded.rows()).hasSize(3_999);
            assertThat(sharded.bad()).content().endsWith("{\"id\":0,\"v\":null}\n");
        }
    }

    @Test
    void aFileThatDoesNotFitLoadsNothingAndSaysWhy() throws IOException {
        warehouse.table("id int", "id");
        Path file = write(KEYED, 1, (row, index) -> row.add("id", index));
        Path cut = Files.write(directory.resolve("cut"), Arrays.copyOf(Files.readAllBytes(file), 60));
        warehouse.load(file).exits(2).says("named v", "--ignore-extra");
        warehouse.load(cut).exits(1).says("cannot be read as Parquet");
        warehouse.run("--from-command", "cat " + file, "-T", "t").exits(2).says("plain file");
        warehouse.load(write(KEYED, 0, (_, _) -> {})).exits(0);
        warehouse.load(file, "--ignore-extra").exits(0);
        assertThat(warehouse.control().column("SELECT id FROM t")).containsExactly("0");
    }
}
