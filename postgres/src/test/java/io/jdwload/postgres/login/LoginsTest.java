package io.jdwload.postgres.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.core.Address;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginsTest {
    private static final Map<String, String> VARIABLES = Map.of(
            "PGHOST", "env", "PGPORT", "6000", "PGDATABASE", "envdb", "PGUSER", "envuser", "PGPASSWORD", "envsecret");

    @TempDir
    Path home;

    @Test
    void flagsOverrideTheUriWhichOverridesTheVariables() {
        String uri =
                "postgresql://uriuser:p%40%3A%2F%20%25%23x+@[::1]:7000/uri%20db?sslmode=verify-full&sslrootcert=/ca";

        assertThat(Logins.from(uri, "db", "user", "secret", VARIABLES).control())
                .isEqualTo(new Login(new Address("::1", 7000), "db", "user", "secret", "verify-full", "/ca"));
        assertThat(Logins.from(uri, null, null, null, VARIABLES).control())
                .isEqualTo(new Login(new Address("::1", 7000), "uri db", "uriuser", "p@:/ %#x+", "verify-full", "/ca"));
        assertThat(Logins.from("flag", null, null, null, VARIABLES).control())
                .isEqualTo(new Login(new Address("flag", 6000), "envdb", "envuser", "envsecret", "prefer", null));
    }

    @Test
    void theDefaultsArePsqls() {
        assertThat(Logins.from("postgres://", null, "ann", null, Map.of("HOME", home.toString()))
                        .control())
                .isEqualTo(new Login(new Address("localhost", 5432), "ann", "ann", null, "prefer", null));
    }

    @Test
    void aServiceOverridesTheVariables() throws IOException {
        Path file = Files.writeString(home.resolve("services"), "[sales]\nhost=db1\nport=6432\ndbname=sales\n");
        Map<String, String> environment = new HashMap<>(VARIABLES);
        environment.putAll(Map.of("PGSERVICE", "sales", "PGSERVICEFILE", file.toString()));

        assertThat(Logins.from(null, null, null, null, environment).control()).hasToString("envuser@db1:6432/sales");
    }

    @Test
    void thePasswordFileServesTheControlServerAndEachShard() throws IOException {
        writePasswordFile("rw-------");

        Logins logins = Logins.from("control", "db", "ann", null, Map.of("HOME", home.toString()));

        assertThat(logins.control().password()).isEqualTo("p@:/ %#x");
        assertThat(logins.shard(Map.of("host", "shard", "port", "5433")).password())
                .isEqualTo("other");
        assertThat(logins.shard(Map.of("host", "shard")).password()).isNull();
    }

    @Test
    void aPasswordFileThatOthersCanReadIsIgnored() throws IOException {
        Path file = writePasswordFile("rw-r--r--");

        Logins logins = Logins.from("control", "db", "ann", null, Map.of("PGPASSFILE", file.toString()));

        assertThat(logins.control().password()).isNull();
    }

    @Test
    void aShardTakesItsMappingsLoginAndOtherwiseOurs() {
        Logins logins = Logins.from(null, null, null, null, VARIABLES);

        assertThat(logins.shard(Map.of("host", "s", "dbname", "d", "user", "u", "password", "p", "sslmode", "require")))
                .isEqualTo(new Login(new Address("s", 5432), "d", "u", "p", "require", null));
        assertThat(logins.shard(Map.of("host", "s", "dbname", "d")))
                .isEqualTo(new Login(new Address("s", 5432), "d", "envuser", "envsecret", "prefer", null));
    }

    @Test
    void aShardOnTheControlServersLoopbackIsSoughtOnThatHost() {
        Logins logins = Logins.from("db1", null, null, null, VARIABLES);

        assertThat(logins.shard(Map.of("host", "localhost", "port", "5433")).address())
                .hasToString("db1:5433");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ann:se@cret@db1/sales",
                "postgresql://ann:se/cret@db1/sales",
                "postgresql://ann:secret%zz@db1",
                "postgresql://ann:secret@db1,db2/sales",
                "postgresql://db1?password=se&cret",
                "postgresql://ann:secret@db1?sslmode=maybe",
                "postgresql://ann:secret@%2Fvar%2Frun",
                "jdbc:postgresql://db1/sales?password=secret",
                "ann:secret@db1",
                "host=db1 password=secret",
            })
    void aServerThatCannotBeReadIsAWrongCallWhichRepeatsNoPassword(String server) {
        assertThatThrownBy(() -> Logins.from(server, null, null, null, VARIABLES))
                .hasFieldOrPropertyWithValue("kind", Failure.Kind.WRONG_CALL)
                .hasMessageNotContaining("cret");
    }

    private Path writePasswordFile(String permissions) throws IOException {
        Path file =
                Files.writeString(home.resolve(".pgpass"), "control:5432:db:ann:p@\\:/ %#x\nshard:5433:*:ann:other\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    }
}
