package io.jdwload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/// What a user sees of one jdwload command, run inside the test's JVM.
record Run(int exitCode, String out, String err) {
    static Run of(Map<String, String> environment, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal =
                new Terminal(new PrintWriter(out, true), new PrintWriter(err, true), false, environment, Instant.now());
        Run run = new Run(Main.run(terminal, arguments), out.toString(), err.toString());
        assertThat(run.out + run.err).doesNotContain("\tat ", "Exception", "Internal error");
        return run;
    }

    Run exits(int expected) {
        assertThat(exitCode)
                .as("the exit code of a command that printed%n%s%s", err, out)
                .isEqualTo(expected);
        return this;
    }

    Run says(String... parts) {
        assertThat(err + out).contains(parts);
        return this;
    }

    static JsonObject json(Path file) throws IOException {
        return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    }
}
