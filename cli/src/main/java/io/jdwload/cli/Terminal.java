package io.jdwload.cli;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;

/// The surroundings of a command.
///
/// @param interactive whether standard error is a terminal, on which a line can be redrawn
/// @param start when the command was started
record Terminal(PrintWriter out, PrintWriter err, boolean interactive, Map<String, String> environment, Instant start) {
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    static Terminal system() {
        return new Terminal(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                // Java cannot ask this of standard error alone, so the launcher says.
                Boolean.getBoolean("jdwload.terminal"),
                System.getenv(),
                Instant.now());
    }

    /// Text from a file or a server, made unable to move the cursor.
    static String printable(String text) {
        return CONTROL_CHARACTERS.matcher(text).replaceAll("?");
    }

    void print(String text) {
        out.println(printable(text));
    }

    void error(String message) {
        err.println("jdwload: " + printable(message));
    }
}
