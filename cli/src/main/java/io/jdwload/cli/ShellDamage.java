package io.jdwload.cli;

import io.jdwload.core.Failure;
import java.io.File;
import java.util.List;
import java.util.Map;

/// What a POSIX shell does to the delimiters of a command line that was written for `cmd.exe`.
final class ShellDamage {
    private static final List<String> PUNCTUATION_FLAGS = List.of("-t", "-r", "-s");
    /// A shell drops the backslashes from these unless they are quoted, and nobody delimits with the bare letters.
    private static final Map<String, String> ESCAPES =
            Map.of("-t t", "\\t", "-r n", "\\n", "-r r", "\\r", "-r rn", "\\r\\n");

    private ShellDamage() {}

    /// Puts back lost backslashes, and refuses a `*` that has become the name of a file.
    static Flag undo(Flag flag) {
        String name = flag.option().shortestName();
        String value = flag.value();
        if (value == null || !PUNCTUATION_FLAGS.contains(name)) {
            return flag;
        }
        if (!ESCAPES.containsKey(name + " " + value)
                && value.chars().anyMatch(Character::isLetterOrDigit)
                && new File(value).exists()) {
            throw Failure.wrongCall(
                    "%1$s %2$s names a file, as if the shell had expanded a wildcard. Quote it, as in %1$s '*'."
                            .formatted(name, value));
        }
        return new Flag(flag.option(), ESCAPES.getOrDefault(name + " " + value, value));
    }
}
