package io.jdwload.core.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Makes up text for values, from a seed. `-Djdwload.seed` and `-Djdwload.effort` give other and longer runs.
final class Spellings {
    static final long SEED = Long.getLong("jdwload.seed", 2024);

    private static final int EFFORT = Integer.getInteger("jdwload.effort", 1);

    private final Random random = new Random(SEED);

    /// The examples, which `|` separates; `count` made-up spellings; and slightly damaged copies of both.
    List<String> of(String examples, int count, String alphabet, Supplier<String> maker) {
        List<String> spellings =
                new ArrayList<>(List.of(examples.replace("\n", "|").split("\\|", -1)));
        spellings.addAll(many(count, maker));
        List<String> intact = List.copyOf(spellings);
        spellings.addAll(many(count, () -> mutate(intact.get(below(intact.size())), alphabet)));
        return spellings;
    }

    List<String> many(int count, Supplier<String> maker) {
        return Stream.generate(maker).limit((long) count * EFFORT).toList();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int between(int lowest, int highest) {
        return random.nextInt(lowest, highest + 1);
    }

    long bits() {
        return random.nextLong();
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    String pick(List<String> choices) {
        return choices.get(below(choices.size()));
    }

    String oneIn(int odds, String text) {
        return below(odds) == 0 ? text : "";
    }

    String text(String alphabet, int shortest, int longest) {
        int[] characters = alphabet.codePoints().toArray();
        int[] picked = random.ints(between(shortest, longest), 0, characters.length)
                .map(i -> characters[i])
                .toArray();
        return new String(picked, 0, picked.length);
    }

    /// Often rich in the digits that make carries, ties and zero groups.
    String digits(int shortest, int longest) {
        return text(pick("0123456789", "0123456789", "0009", "9995", "05"), shortest, longest);
    }

    String sign() {
        return pick("", "", "", "-", "-", "+");
    }

    private String mutate(String spelling, String alphabet) {
        int at = spelling.offsetByCodePoints(0, below(spelling.codePointCount(0, spelling.length()) + 1));
        int after = at < spelling.length() && random.nextBoolean() ? spelling.offsetByCodePoints(at, 1) : at;
        String mutated = spelling.substring(0, at) + text(alphabet, 0, 1) + spelling.substring(after);
        return below(3) == 0 ? mutate(mutated, alphabet) : mutated;
    }
}
