package io.jdwload.postgres.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.ColumnType;
import io.jdwload.core.value.ValueRules;
import io.jdwload.postgres.login.Connections;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.login.Sql;
import io.jdwload.postgres.login.TestLogins;
import io.jdwload.sandbox.Database;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeZonesTest {
    private static final String SERVER_ZONE = "Pacific/Chatham";

    @TempDir
    static Path directory;

    private static PostgresServer server;
    private static Database database;

    @BeforeAll
    static void startServerWithTls() throws Exception {
        server = PostgresServer.start(TestDatabase.binaries(), Map.of("fsync", "off", "timezone", SERVER_ZONE));
        database = server.database("postgres");
        enableTls();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"disable", "prefer", "verify-full"})
    void anUnprivilegedRoleGetsTheServersZoneAndNotTheJvms(String sslMode) throws SQLException {
        try (Connection connection = Connections.open(login(sslMode, server.host()), "test")) {
            assertThat(Catalog.valueRules(connection, null, List.of()).timeZone())
                    .isEqualTo(SERVER_ZONE);
            assertThat(Sql.<Boolean>one(
                            connection,
                            row -> row.getBoolean(1),
                            "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
                    .isEqualTo(!sslMode.equals("disable"));
        }
    }

    @Test
    void verifyFullStillChecksTheHostsName() {
        assertThatThrownBy(() -> Connections.open(login("verify-full", "localhost"), "test"))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.FAILED)
                .hasMessageContaining("localhost");
    }

    @Test
    void aRolesOwnZoneWins() throws SQLException {
        Logins role = TestLogins.newRole(database);
        database.execute("ALTER ROLE " + role.control().user() + " SET timezone = 'America/St_Johns'");

        try (Connection connection = TestLogins.connect(role)) {
            assertThat(Catalog.valueRules(connection, null, List.of()).timeZone())
                    .isEqualTo("America/St_Johns");
        }
    }

    @Test
    void anOverrideGetsTheServersSpellingAndLeavesTheSessionAlone() throws SQLException {
        try (Connection connection = TestLogins.connect(TestLogins.superuser(database))) {
            connection.setAutoCommit(false);

            assertThat(Catalog.valueRules(connection, "europe/berlin", List.of())
                            .timeZone())
                    .isEqualTo("Europe/Berlin");
            assertThat(Catalog.valueRules(connection, "+2", List.of()).timeZone())
                    .isEqualTo("<+02>-02");
            assertThat(Catalog.valueRules(connection, null, List.of()).timeZone())
                    .isEqualTo(SERVER_ZONE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mars/Olympus", "+02:00", "UTC+2"})
    void anUnknownOrMisleadingOverrideIsAWrongCall(String zone) throws SQLException {
        try (Connection connection = TestLogins.connect(TestLogins.superuser(database))) {
            assertThatThrownBy(() -> Catalog.valueRules(connection, zone, List.of()))
                    .hasFieldOrPropertyWithValue("kind", Failure.Kind.WRONG_CALL)
                    .hasMessageContaining(zone);
        }
    }

    @Test
    void abbreviationsAreReadOnlyForColumnsThatCouldUseThem() throws SQLException {
        try (Connection connection = TestLogins.connect(TestLogins.newRole(database))) {
            assertThat(abbreviations(connection, ColumnType.Kind.TIMESTAMPTZ)).contains("PST");
            assertThat(abbreviations(connection, ColumnType.Kind.TEXT)).isEmpty();
        }
    }

    @Test
    void theAbbreviationsAreThoseOfTheOverridingZone() throws SQLException {
        List<Column> columns = List.of(new Column("c", ColumnType.of(ColumnType.Kind.TIMESTAMPTZ), false));
        try (Connection connection = TestLogins.connect(TestLogins.newRole(database))) {
            // From version 18, this zone adds WIB and others that the default set lacks.
            ValueRules rules = Catalog.valueRules(connection, "Asia/Jakarta", columns);

            Sql.execute(connection, "SET timezone = 'Asia/Jakarta'");
            assertThat(rules.zoneAbbreviations())
                    .containsExactlyInAnyOrderElementsOf(
                            Sql.list(connection, row -> row.getString(1), "SELECT abbrev FROM pg_timezone_abbrevs"));
            assertThat(rules.zoneAbbreviations().contains("WIB")).isEqualTo(database.majorVersion() >= 18);
        }
    }

    private static Set<String> abbreviations(Connection connection, ColumnType.Kind kind) throws SQLException {
        return Catalog.valueRules(connection, null, List.of(new Column("c", ColumnType.of(kind), false)))
                .zoneAbbreviations();
    }

    private static Login login(String sslMode, String host) {
        Login role = TestLogins.newRole(database).control();
        String certificate = directory.resolve("root.crt").toString();
        return new Login(
                new Address(host, server.port()), role.database(), role.user(), role.password(), sslMode, certificate);
    }

    private static void enableTls() throws Exception {
        Path store = directory.resolve("store.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process making = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:" + server.host(),
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        "changeit")
                .start();
        assertThat(making.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "changeit".toCharArray());
        String certificate = pem("CERTIFICATE", keys.getCertificate("server").getEncoded());
        String key = pem(
                "PRIVATE KEY", keys.getKey("server", "changeit".toCharArray()).getEncoded());
        Files.writeString(directory.resolve("root.crt"), certificate);

        // The server writes its own files, because it insists on owning its key.
        String write = "COPY (SELECT string_to_table('%s', chr(10))) TO PROGRAM 'umask 077; cat > %s'";
        database.execute(
                write.formatted(certificate, "server.crt"),
                write.formatted(key, "server.key"),
                "ALTER SYSTEM SET ssl = on");
        server.restart();
    }

    private static String pem(String label, byte[] content) {
        String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n".formatted(label, base64);
    }
}
