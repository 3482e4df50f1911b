package io.jdwload.cli;

import static java.util.Objects.requireNonNullElse;

import io.jdwload.core.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/// One use of an option, on the command line or in a parameter file.
///
/// @param value null for a switch
record Flag(OptionSpec option, @Nullable String value) {
    /// Whether an option's values are paths. Its type or its label in the help says so.
    static boolean namesFiles(OptionSpec option) {
        return option.paramLabel().equals("FILE")
                || List.of(option.auxiliaryTypes()).contains(Path.class);
    }

    /// A flag as `name=value` gives it, or nothing for a switch that is set to `false`.
    static Optional<Flag> assigned(OptionSpec option, @Nullable String value) {
        if (option.arity().max() > 0) {
            if (value == null) {
                throw lacksValue(option);
            }
            return Optional.of(new Flag(option, value));
        }
        return switch (requireNonNullElse(value, "").toLowerCase(Locale.ROOT)) {
            case "", "true" -> Optional.of(new Flag(option, null));
            case "false" -> Optional.empty();
            default -> throw Failure.wrongCall(option.shortestName() + " takes no value but true or false.");
        };
    }

    static Failure lacksValue(OptionSpec option) {
        return Failure.wrongCall("%s needs a value: %s %s. If the value looks like a flag, write %s=%s."
                .formatted(
                        option.shortestName(),
                        option.shortestName(),
                        option.paramLabel(),
                        option.shortestName(),
                        option.paramLabel()));
    }

    boolean is(String name) {
        return List.of(option.names()).contains(name);
    }
}
