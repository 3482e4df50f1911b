package io.jdwload.cli;

import static java.util.Objects.requireNonNull;

import io.jdwload.core.Failure;
import io.jdwload.core.Typos;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/// Sorts the words of a load's command line into flags and their values.
///
/// picocli would take `--null -inf` for two flags, or else `-s -E` for one, and its errors repeat words that may be a
/// password. Here a value is any word but a flag's very name, and a password is any word at all.
final class Flags {
    private static final int MOST_SUGGESTIONS = 3;
    private static final int SHORTEST_FRAGMENT = 3;
    /// Word processors turn a hyphen into a dash, and commands are copied from their documents.
    private static final String DASHES = "-\u2013\u2014";

    private final CommandSpec command;
    private final Deque<String> words;
    private final List<Flag> flags = new ArrayList<>();
    /// The options on the command line, with switches that are set to `false`.
    private final Set<String> named = new HashSet<>();

    private Flags(CommandSpec command, List<String> words) {
        this.command = command;
        this.words = new ArrayDeque<>(words);
    }

    /// The flags of a command line, and those of its parameter file that it does not override.
    static List<Flag> read(CommandSpec command, List<String> words) {
        Flags reader = new Flags(command, words);
        while (!reader.words.isEmpty()) {
            reader.readFlag();
        }
        return reader.withParameterFile();
    }

    /// The flags as words that picocli cannot mistake, once it lets values look like options.
    static String[] words(List<Flag> flags) {
        List<String> words = new ArrayList<>();
        // An option with any number of values would take the flags after it, so it goes last and is named once.
        List<String> last = new ArrayList<>();
        for (Flag flag : flags) {
            boolean greedy = flag.option().arity().max() > 1;
            List<String> target = greedy ? last : words;
            if (!greedy || last.isEmpty()) {
                target.add(flag.option().longestName());
            }
            if (flag.value() != null) {
                target.add(flag.value());
            }
        }
        words.addAll(last);
        return words.toArray(String[]::new);
    }

    static boolean looksLikeFlag(String word) {
        return word.length() > 1 && DASHES.indexOf(word.charAt(0)) >= 0;
    }

    /// Such as ` Did you mean --table?`, or nothing.
    static String suggestion(CommandSpec command, String typed) {
        String bare = withoutDashes(typed);
        List<String> names = List.copyOf(command.optionsMap().keySet());
        List<String> near = Typos.nearest(bare, names, Flags::withoutDashes);
        if (near.isEmpty() && bare.length() >= SHORTEST_FRAGMENT) {
            near = names.stream().filter(name -> name.contains(bare)).toList();
        }
        return near.isEmpty()
                ? ""
                : near.stream().limit(MOST_SUGGESTIONS).collect(Collectors.joining(" or ", " Did you mean ", "?"));
    }

    private void readFlag() {
        String word = words.pop();
        String[] parts = word.split("=", 2);
        OptionSpec option = command.optionsMap().get(parts[0]);
        if (option == null) {
            throw unknown(parts[0]);
        }
        named.add(option.longestName());
        if (option.arity().max() == 0 || parts.length == 2) {
            Flag.assigned(option, parts.length == 2 ? parts[1] : null).ifPresent(flags::add);
        } else if (words.isEmpty() || (command.optionsMap().containsKey(words.getFirst()) && !isPassword(option))) {
            throw Flag.lacksValue(option);
        } else {
            flags.add(new Flag(option, words.pop()));
        }
        while (option.arity().max() > 1 && !words.isEmpty() && !looksLikeFlag(words.getFirst())) {
            flags.add(new Flag(option, words.pop()));
        }
    }

    private Failure unknown(String word) {
        String help = " See " + command.name() + " --help.";
        if (word.startsWith("-P")) {
            return Failure.wrongCall("Put a space between -P and the password.");
        }
        if (!flags.isEmpty() && isPassword(flags.getLast().option())) {
            return Failure.wrongCall("The word after the password is no option. Quote a password that has spaces."
                    + suggestion(command, word) + help);
        }
        if (looksLikeFlag(word) || flags.isEmpty()) {
            return Failure.wrongCall("Unknown option " + word + "." + suggestion(command, word) + help);
        }
        return Failure.wrongCall("Stray argument %s after %s. Put a value that has spaces or a * in single quotes.%s"
                .formatted(word, flags.getLast().option().shortestName(), help));
    }

    private List<Flag> withParameterFile() {
        refuseRepeats(flags);
        List<Flag> all = new ArrayList<>();
        for (Flag flag : flags) {
            if (flag.is(ParameterFile.FLAG)) {
                List<Flag> filed = ParameterFile.read(command, Path.of(requireNonNull(flag.value())));
                refuseRepeats(filed);
                filed.stream()
                        .filter(each -> !named.contains(each.option().longestName()))
                        .forEach(all::add);
            } else {
                all.add(ShellDamage.undo(flag));
            }
        }
        return all;
    }

    private static void refuseRepeats(List<Flag> flags) {
        Set<String> seen = new HashSet<>();
        for (Flag flag : flags) {
            if (!flag.option().isMultiValue() && !seen.add(flag.option().shortestName())) {
                throw Failure.wrongCall(flag.option().shortestName() + " is given twice. Leave out one.");
            }
        }
    }

    private static boolean isPassword(OptionSpec option) {
        return option.shortestName().equals("-P");
    }

    private static String withoutDashes(String name) {
        return name.replaceFirst("^[" + DASHES + "]+", "");
    }
}
