package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.sandbox.JdwloadCommand;
import io.jdwload.sandbox.Programs;
import io.jdwload.testkit.TestDatabase;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DemoCommandTest {
    private static final Pattern DIRECTORY = Pattern.compile("and workers in (.+)");

    @Test
    void theDemoLoadsBothShardsShowsTheBadRowsAndLeavesNothing() {
        String output = Programs.run("run the demo", demo());

        assertThat(output)
                .contains("$ jdwload -M fastappend -b 2000000 -i orders.csv -T orders -rv 3 --workers")
                .containsPattern("shard0 +[45]\\d,\\d{3} rows\\s+shard1 +[45]\\d,\\d{3} rows\\s+control +100,000 rows")
                .contains("900001,Ada,three,", "900002,Grace,1,5.00,2025-02-30,", "900003,Edsger,2");
        assertThat(directory(output)).doesNotExist();
    }

    @Test
    void anInterruptedDemoLeavesNothing() throws IOException, InterruptedException {
        Process demo = demo().redirectErrorStream(true).start();
        try (BufferedReader output = demo.inputReader()) {
            String untilTheLoad = output.lines()
                    .takeWhile(line -> !line.startsWith("$ jdwload"))
                    .collect(Collectors.joining("\n"));
            List<ProcessHandle> workers = demo.children().toList();

            demo.toHandle().destroy();
            demo.waitFor();

            assertThat(directory(untilTheLoad)).doesNotExist();
            assertThat(workers).hasSizeGreaterThanOrEqualTo(2).noneMatch(ProcessHandle::isAlive);
        }
    }

    private static ProcessBuilder demo() {
        List<String> command = new ArrayList<>(JdwloadCommand.likeThisJvm());
        command.addAll(List.of(
                "demo", "--pg-bin", TestDatabase.binaries().binDirectory().toString()));
        return new ProcessBuilder(command);
    }

    private static Path directory(String output) {
        return Path.of(
                DIRECTORY.matcher(output).results().findFirst().orElseThrow().group(1));
    }
}
