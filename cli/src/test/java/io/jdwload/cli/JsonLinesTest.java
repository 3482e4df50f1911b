package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class JsonLinesTest extends WithPlainWarehouse {
    private Run load(String lines, String... flags) {
        return warehouse.load(warehouse.file("in.jsonl", lines), flags);
    }

    private List<String> rows() {
        return warehouse.control().column("SELECT t::text FROM t ORDER BY id");
    }

    @Test
    void valuesArriveExactly() {
        warehouse.table("id bigint, n numeric, f float8, v text, j json, b bytea", "id");
        load("""
                \uFEFF{"ID":9007199254740993,"n":0.12345678901234567890123456789,"f":5e-324,"v":"\\\\N","j":{"a": [1.10, null]},"b":"\\\\x00ff"}\r

                { "v" : "" , "id" : 1, "j":"a \\"string\\"", "b":"", "n":"12.50", "f":null }
                {"id":2,"v":"a|b,\\"c\\"\\n\\u00e9\\u20ac\\ud83d\\ude00\\/","j":null,"f":-0.0}
                {"\\u0069d":3,"v":[true, {}],"j":7}""").exits(0).says("JSON Lines", "4 loaded");
        assertThat(rows())
                .containsExactly(
                        "(1,12.50,,\"\",\"\"\"a \\\\\"\"string\\\\\"\"\"\"\",\"\\\\x\")",
                        "(2,,-0,\"a|b,\"\"c\"\"\né€😀/\",,)",
                        "(3,,,\"[true, {}]\",7,)",
                        "(9007199254740993,0.12345678901234567890123456789,5e-324,\"\\\\N\",\"{\"\"a\"\": [1.10, null]}\",\"\\\\x00ff\")");
    }

    @Test
    void eachBadLineIsARejectThatKeepsItsBytesAndItsLine() throws IOException {
        warehouse.keyedTable();
        String bad = """
                {"id":2,"v":"cut off
                {"id":3,"w":1}
                {"id":4,"v":"a","V":"b"}
                {"id":5,"v":"\\u0000"}
                {"id":6}{"id":7}
                {"id":1}
                {"id":""}
                """;
        load("{\"id\":1,\"v\":\"a\"}\n" + bad + "{\"id\":9,\"w\":null}\n", "-rv", "9", "--chunk-bytes", "40")
                .exits(0);
        assertThat(rows()).containsExactly("(1,a)", "(9,)");
        assertThat(warehouse.bad()).hasContent(bad);
        assertThat(warehouse.reasons())
                .containsExactly(
                        "2 BAD_JSON",
                        "3 UNKNOWN_NAME",
                        "4 REPEATED_NAME",
                        "5 INVALID_VALUE",
                        "6 BAD_JSON",
                        "7 DUPLICATE_KEY",
                        "8 INVALID_VALUE");
    }

    @Test
    void aMissingKeyIsNullUnlessNoRecordOfAnyFileHasIt() throws IOException {
        warehouse.table("id int, rare text DEFAULT 'unused', never text DEFAULT 'default'", "id");
        Path packed = directory.resolve("more.ndjson.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(("{\"id\":2}\n".repeat(50_000) + "{\"id\":3,\"rare\":\"here\"}").getBytes(UTF_8));
        }
        load("{\"id\":1}", "-i", packed.toString()).exits(0);
        assertThat(rows().stream().distinct()).containsExactly("(1,,default)", "(2,,default)", "(3,here,default)");
    }

    @Test
    void aKeyThatAPipeFirstSendsLateIsNeverDropped() {
        warehouse.table("id int, v text", "id");
        Path lines = warehouse.file("lines", "{\"id\":1}\n".repeat(50_000) + "{\"id\":2,\"v\":\"late\"}\n");
        List<String> call = List.of(
                "--from-command",
                "cat " + lines,
                "--format",
                "jsonl",
                "--ignore-extra",
                "-T",
                "t",
                "-R",
                warehouse.bad().toString());
        warehouse.run(call.toArray(String[]::new)).exits(3).says("UNEXPECTED_NAME", "--columns");
        warehouse
                .run(Stream.concat(call.stream(), Stream.of("--columns", "id,v"))
                        .toArray(String[]::new))
                .exits(0);
        assertThat(rows()).hasSize(50_001).endsWith("(2,late)");
    }

    @Test
    void anUpsertLeavesAloneWhatTheInputNeverNames() {
        warehouse.table(
                "id int PRIMARY KEY, v text, kept text, batch int", "id", "INSERT INTO t VALUES (1, 'old', 'kept', 0)");
        load(
                        "{\"id\":1,\"v\":\"first\",\"x\":1}\n{\"id\":1,\"v\":\"last\"}",
                        "-M",
                        "upsert",
                        "--ignore-extra",
                        "--set",
                        "batch=7")
                .exits(0);
        assertThat(rows()).containsExactly("(1,last,kept,7)");
    }

    @Test
    void whatCannotBeRightStopsTheLoadWithItsCure() {
        warehouse.keyedTable();
        load("{\"id\":1,\"colour\":2}").exits(2).says("colour", "--ignore-extra");
        load("{\"colour\":2}", "--ignore-extra").exits(2).says("none of the columns");
        load("[{\"id\":1}]").exits(2).says("jq -c");
        load("{\n  \"id\": 1\n}").exits(2).says("jq -c");
        load("{\"id\":1}", "-t", ",").exits(2).says("--format text");
        load("{\"id\":1}", "--decimal-comma").exits(2).says("misread");
        load("{\"id\":1}", "-i", warehouse.file("a.csv", "2,b").toString())
                .exits(2)
                .says("one at a time");
        warehouse
                .run("-i", warehouse.file("a.jsonl", "{}").toString(), "-T", "u", "--create-table")
                .exits(2)
                .says("only from text");
        load("", "--dry-run").exits(0);
        load("").exits(0);
        assertThat(rows()).isEmpty();
    }
}
