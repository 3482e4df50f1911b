package io.jdwload.bench;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.PostgresBinaries;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.sandbox.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestbedTest {
    private static final Job JOB =
            Job.PLAIN.onShards().holding(Dataset.FIRST_THOUSAND).loading(Dataset.NOTHING, Dataset.FIRST_THOUSAND);

    private static Sandbox sandbox;
    private static Testbed testbed;

    @BeforeAll
    static void start() {
        assumeTrue(Loaders.PSQL_COPY.isInstalled(), "psql is not installed");
        Path directory = Directories.temporary("jdwload-test-");
        sandbox = Sandbox.start(directory, PostgresBinaries.choose(null), Testbed.SHARD_COUNT, PostgresServer.NO_FSYNC);
        testbed = new Testbed(sandbox, new DataFiles(0.001));
    }

    @AfterAll
    static void stop() {
        if (sandbox != null) {
            sandbox.close();
        }
    }

    @BeforeEach
    void prepareACorrectResult() {
        testbed.prepare(JOB);
        assertThatNoException().isThrownBy(() -> testbed.verify(JOB));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM lineitem WHERE l_orderkey = 1 AND l_linenumber = 1",
                "INSERT INTO lineitem SELECT * FROM lineitem LIMIT 1",
                "UPDATE lineitem SET l_tax = l_tax + 0.01 WHERE l_orderkey = 1 AND l_linenumber = 1"
            })
    void oneRowLostDoubledOrChangedIsAWrongResult(String damage) {
        sandbox.control().execute(damage);

        assertThatThrownBy(() -> testbed.verify(JOB)).hasMessageContaining("Wrong result");
    }

    @Test
    void theRightRowsOnTheWrongShardAreAWrongResult() {
        sandbox.control().execute("INSERT INTO lineitem_0 TABLE lineitem_1", "DELETE FROM lineitem_1");

        assertThatThrownBy(() -> testbed.verify(JOB)).hasMessageContaining("shard0 has others' rows");
    }
}
