package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jdwload.core.Login;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/// Command lines that are safe to store and to show.
final class Arguments {
    private static final Set<String> LOGIN_FLAGS = Set.of("-S", "-U", "-P");
    private static final String STANDARD_INPUT = "-";
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./-]+");

    private Arguments() {}

    /// The arguments that repeat a command from any directory, without its password.
    static List<String> toRepeat(ParseResult parsed, Login control) {
        List<String> arguments = new ArrayList<>(login(control));
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            String flag = option.shortestName();
            if (option.arity().max() == 0) {
                arguments.add(flag);
            } else if (flag.equals(SourceOptions.COMMAND_FLAG)) {
                // A command may hold a password of its own.
                arguments.addAll(List.of(flag, "YOUR_COMMAND"));
            } else if (!LOGIN_FLAGS.contains(flag)) {
                for (String value : option.originalStringValues()) {
                    if (parsed.commandSpec().optionsMap().containsKey(value) && !Flag.namesFiles(option)) {
                        arguments.add(flag + "=" + value);
                    } else {
                        arguments.addAll(List.of(flag, Flag.namesFiles(option) ? absolute(value) : value));
                    }
                }
            }
        }
        return arguments;
    }

    /// The flags that reach the same database as the same user, and as safely.
    static List<String> login(Login control) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        if (!control.sslMode().equals("prefer")) {
            query.add("sslmode=" + control.sslMode());
        }
        if (control.sslRootCertificate() != null) {
            query.add("sslrootcert=" + encode(absolute(control.sslRootCertificate())));
        }
        return List.of(
                "-S",
                "postgresql://" + encode(control.user()) + "@" + control.address() + "/" + encode(control.database())
                        + query);
    }

    /// A jdwload command line for a POSIX shell.
    static String command(List<String> arguments) {
        return arguments.stream()
                .map(argument -> NEEDS_NO_QUOTES.matcher(argument).matches()
                        ? argument
                        : "'" + argument.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "jdwload ", ""));
    }

    private static String absolute(String path) {
        return path.equals(STANDARD_INPUT)
                ? path
                : Path.of(path).toAbsolutePath().toString();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
