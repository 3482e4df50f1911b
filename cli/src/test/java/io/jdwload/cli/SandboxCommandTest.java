package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.JdwloadCommand;
import io.jdwload.sandbox.PostgresServer;
import io.jdwload.sandbox.Programs;
import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.WorkerProcess;
import io.jdwload.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SandboxCommandTest {
    private final Path directory = Directories.temporary("jdwload test-");

    @AfterEach
    void stop() {
        if (Sandbox.existsIn(directory)) {
            Sandbox.stop(directory);
        }
        Directories.delete(directory);
    }

    @Test
    void theCommandsThatStartSuggestsLoadTheSampleAndStopTheSandbox() {
        List<String> suggested = shell("jdwload sandbox start --shards 1 --dir \"$DIR\" --pg-bin \"$BIN\"")
                .lines()
                .dropWhile(line -> !line.endsWith("Try:"))
                .skip(1)
                .toList();
        Sandbox sandbox = Sandbox.findRunning(directory).orElseThrow();
        assertThatThrownBy(() -> shell("jdwload sandbox start --dir \"$DIR\"")).hasMessageContaining("already");

        shell("cd \"$DIR/files\";" + suggested.get(0) + ";" + suggested.get(1));

        assertThat(sandbox.shard(0).number("SELECT count(*) FROM orders")).isEqualTo(SampleOrders.GOOD_ROWS);

        shell(suggested.getLast());

        assertThat(sandbox.servers()).hasSize(2).noneMatch(PostgresServer::isRunning);
        assertThat(sandbox.workers()).hasSize(1).noneMatch(WorkerProcess::isRunning);
        assertThat(directory).doesNotExist();
    }

    @Test
    void withoutASandboxEnvFailsAndStopDoesNothing() {
        assertThatThrownBy(() -> shell("jdwload sandbox env --dir \"$DIR\""))
                .hasMessageContaining("No sandbox is running");
        assertThat(shell("jdwload sandbox stop --dir \"$DIR\"")).startsWith("There is no sandbox");
        assertThat(directory).exists();
    }

    private String shell(String script) {
        String jdwload = JdwloadCommand.likeThisJvm().stream()
                .map(SandboxCommand::quoted)
                .collect(Collectors.joining(" ", "jdwload() { ", " \"$@\"; }; "));
        var shell = new ProcessBuilder("sh", "-ec", jdwload + script);
        shell.environment().put("DIR", directory.toString());
        shell.environment().put("BIN", TestDatabase.binaries().binDirectory().toString());
        return Programs.run(script, shell);
    }
}
