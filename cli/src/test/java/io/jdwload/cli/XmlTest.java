package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class XmlTest extends WithPlainWarehouse {
    private static final String ONE_ROW = "<all><r><id>1</id><v>a</v></r></all>";

    private Run load(String document, String... flags) {
        return warehouse.load(warehouse.file("in.xml", document), flags);
    }

    private Run transform(String document, String declarations, String body) {
        Path stylesheet = warehouse.file("sheet.xsl", """
                <xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                %s<xsl:template match="/">%s</xsl:template></xsl:stylesheet>""".formatted(declarations, body));
        return load(document, "--xslt", stylesheet.toString(), "-t", "|");
    }

    private static String rowOf(String expression) {
        return "1|<xsl:value-of select=\"" + expression + "\"/>";
    }

    private List<String> rows() {
        return warehouse.control().column("SELECT t::text FROM t ORDER BY 1");
    }

    @Test
    void elementsAndAttributesFillColumnsByName() {
        warehouse.table("id int, v text, n numeric, n_unit text, home_city text, j jsonb, d text DEFAULT 'd'", "id");
        load("""
                <?xml version="1.0"?><!DOCTYPE all [<!ENTITY co "Co">]>
                <all xmlns="urn:a" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><title>skipped</title>
                  <r id="1"><V> &co; &amp; <![CDATA[<é>]]><!-- no -->&#10;\\N</V><n unit="kg">1.50</n>
                    <home><city>Oslo</city></home><j>{"a":1}</j></r>
                  <r id="2"><v/><n/><home/></r>
                  <r id="3"><v xsi:nil="true"/></r>
                </all>""", "--record", "r").exits(0);
        assertThat(rows())
                .containsExactly(
                        "(1,\" Co & <é>\n\\\\N\",1.50,kg,Oslo,\"{\"\"a\"\": 1}\",d)", "(2,\"\",,,,,d)", "(3,,,,,,d)");
    }

    @Test
    void rejectsNameTheDocumentsLineAndLoadWithTheSameFlagsOnceCorrected() throws IOException {
        warehouse.keyedTable();
        load("""
                <all>
                  <r><id>1</id><v>a</v></r>
                  <r>
                    <id>x2</id>
                  </r>
                  <r><id>3</id><v>b</v><v>c</v></r>
                  <r><id>1</id><v>again</v></r>
                  <r><id>5</id><v>mixed <b>content</b></v></r>
                </all>""", "--record", "r", "-rv", "4").exits(0).says("JSON Lines");
        assertThat(warehouse.reasons())
                .containsExactly("3 INVALID_VALUE", "6 REPEATED_NAME", "7 DUPLICATE_KEY", "8 UNKNOWN_NAME");

        Path corrected =
                warehouse.file("fixed", Files.readString(warehouse.bad()).replace("x2", "2"));
        warehouse.load(corrected, "--record", "r", "-rv", "3").exits(0);
        assertThat(rows()).containsExactly("(1,a)", "(2,)");
        assertThat(warehouse.reasons()).first().isEqualTo("3 REPEATED_NAME");
    }

    @Test
    void aDocumentThatDoesNotFitLoadsNothingAndSaysWhy() {
        warehouse.keyedTable();
        load(ONE_ROW).exits(2).says("--record", "--xslt");
        load(ONE_ROW, "--record", "row").says("no element <row>", "all, r, id, v");
        load("<all><r><id>1</id></r>\n<r><id>2</id>", "--record", "r").exits(1).says("line 2");
        transform("<all>", "", "1|a").exits(1).says("in.xml");
        transform(ONE_ROW, "", "<xsl:valueof/>").exits(2).says("sheet.xsl", "valueof");
        transform(ONE_ROW, "", "1|a\n<xsl:message terminate='yes'>no good</xsl:message>")
                .exits(1)
                .says("no good");
        load("<all/>", "--record", "r").exits(0);
        assertThat(rows()).isEmpty();
    }

    @Test
    void aResumeIsRefusedWhileTheStylesheetGivesOtherText() {
        warehouse.keyedTable();
        Path document = warehouse.file("in.xml", ONE_ROW);
        String sheet = """
                <a xsl:version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:value-of separator="&#10;"
                  select="((1 to 3000), 1) ! concat(., '|%s')"/></a>""";
        String[] flags = {
            "--xslt",
            warehouse.file("sheet.xsl", sheet.formatted("a")).toString(),
            "-M",
            "fastappend",
            "-b",
            "300",
            "--chunk-bytes",
            "200"
        };
        String[] lenient =
                Stream.concat(Stream.of(flags), Stream.of("-rv", "1")).toArray(String[]::new);
        warehouse.load(document, flags).exits(3).says("Part was committed");

        warehouse.file("sheet.xsl", sheet.formatted("b"));
        warehouse.load(document, lenient).says("abandon");
        warehouse.file("sheet.xsl", sheet.formatted("a"));
        warehouse.load(document, lenient).exits(0).says("Resumed");
        assertThat(rows()).hasSize(3_000).allMatch(row -> row.endsWith(",a)"));
    }

    @Test
    void aStylesheetMayReadLocalFiles() {
        warehouse.keyedTable();
        warehouse.file("names.xml", "<n>é</n>");
        warehouse.file("word.txt", "!");
        warehouse.file(
                "part.xsl",
                "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><xsl:output encoding='ISO-8859-1'/></xsl:stylesheet>");
        transform(
                        ONE_ROW,
                        "<xsl:include href='part.xsl'/>",
                        rowOf("concat(//v, doc('names.xml'), unparsed-text('word.txt'))"))
                .exits(0);
        assertThat(rows()).containsExactly("(1,aé!)");
    }

    @Test
    @Timeout(60)
    void neitherDocumentNorStylesheetReachesTheNetworkOrWritesAFile() throws IOException {
        warehouse.table("id int, v text", "id");
        Path written = directory.resolve("written.txt");
        URI secret = warehouse.file("secret.txt", "secret").toUri();
        try (ServerSocket listener = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"))) {
            String url = "http://127.0.0.1:" + listener.getLocalPort() + "/x";
            for (Object address : List.of(url, secret)) {
                String document = "<!DOCTYPE r [<!ENTITY e SYSTEM '" + address + "'>]><r><id>1</id><v>&e;</v></r>";
                load(document, "--record", "r").exits(1);
                transform(document, "", rowOf("//v")).exits(1);
                transform("<a><![CDATA[" + document + "]]></a>", "", rowOf("parse-xml(/a)//v"))
                        .exits(1);
                warehouse.file("other.xml", document);
                transform(ONE_ROW, "", rowOf("doc('other.xml')//v")).exits(1);
            }
            for (String function : List.of("doc", "unparsed-text-lines", "unparsed-text", "json-doc", "collection")) {
                transform(ONE_ROW, "", rowOf(function + "('" + url + "')")).exits(1);
            }
            transform(ONE_ROW, "", rowOf("transform(map{'stylesheet-location':'" + url + "','source-node':/})?output"))
                    .exits(1);
            transform(
                            ONE_ROW,
                            "",
                            "<xsl:source-document href='" + url
                                    + "'>1|<xsl:value-of select='.'/></xsl:source-document>")
                    .exits(1);
            transform(ONE_ROW, "<xsl:import href='" + url + "'/>", "1|a").exits(2);
            transform(ONE_ROW, "", "<xsl:result-document href='" + written.toUri() + "'>a</xsl:result-document>")
                    .exits(2);
            // A stylesheet can start another, and offer it a configuration of its own.
            warehouse.file(
                    "inner.xsl",
                    "<xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><xsl:template match='/'><xsl:value-of select=\"unparsed-text('"
                            + url + "')\"/></xsl:template></xsl:stylesheet>");
            String options =
                    "(map{'stylesheet-location':'inner.xsl','source-node':doc('in.xml'),'vendor-options':map{QName('http://saxon.sf.net/','configuration'):doc('free.xml')}})?output";
            warehouse.file("free.xml", "<configuration xmlns='http://saxon.sf.net/ns/configuration' edition='HE'/>");
            String lookup = "function-lookup(QName('http://www.w3.org/2005/xpath-functions','transform'),1)";
            for (String function : List.of("transform", lookup)) {
                transform(ONE_ROW, "", rowOf(function + options)).exits(1).says("may not start another");
            }
            transform(ONE_ROW, "<xsl:variable name='s' static='yes' select=\"transform" + options + "\"/>", "1|a")
                    .exits(2)
                    .says("may not start another");
            assertThat(rows()).isEmpty();

            load("<!DOCTYPE all SYSTEM '" + url + "'>" + ONE_ROW, "--record", "r")
                    .exits(0);
            transform("<!DOCTYPE all SYSTEM '" + url + "'>" + ONE_ROW, "", rowOf("//v"))
                    .exits(0);
            listener.setSoTimeout(1);
            assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
        }
        assertThat(written).doesNotExist();
    }

    @Test
    void theFastLoadArticlesDocumentLoadsAlikeBothWays() throws IOException {
        Path source = Path.of(System.getProperty("jdwload.root"), "../shared/background/teradata-fastload.txt");
        Assumptions.assumeTrue(Files.exists(source));
        String article = Files.readString(source);
        String response = between(article, "<Response>", "</Response>");
        Path stylesheet = warehouse.file("Test.xslt", between(article, "<?xml", "</xsl:stylesheet>"));
        warehouse.table(
                "response_id text, response_set text, name text, external_data_reference text, email_address text, ip_address inet, status int, start_date timestamp, end_date timestamp, finished bool, flag int",
                "response_id");
        String document = "<xml>" + response + response + "</xml>";
        load(document, "--format", "xml", "--record", "Response").exits(0);
        load(document, "--xslt", stylesheet.toString()).exits(0);
        assertThat(rows()).hasSize(4).containsOnly(rows().getFirst());
        assertThat(rows().getFirst()).contains("Anonymous,\"\",\"\"").endsWith(":18\",t,)");
    }

    private static String between(String text, String first, String last) {
        return text.substring(text.indexOf(first), text.indexOf(last) + last.length());
    }
}
